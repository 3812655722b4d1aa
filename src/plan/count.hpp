// Counts the positions of a rules file.
#pragma once

#include "plan/task.hpp"

namespace ramify {

/// Up to symmetry if `task.options.fold`. Otherwise true counts, which symmetry still speeds up.
Counts count_positions(const Task& task, Meter& meter);

}  // namespace ramify

// A designer's report on the whole space of a rules file.
#pragma once

#include "analysis/findings.hpp"
#include "plan/task.hpp"

namespace ramify::analysis {

Findings analyse(const Task& task, Meter& meter);

}  // namespace ramify::analysis

// Alpha-beta's inner loop for a rules file.
#pragma once

#include <ramify/game/search_runner.hpp>

#include "plan/task.hpp"

namespace ramify {

/// It starts on the interpreter, and goes on in native code once the work has proved large.
/// The task and the meter must outlive it.
detail::AlphaBetaKernel rules_kernel(const Task& task, Meter& meter);

}  // namespace ramify

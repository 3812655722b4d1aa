// Finds the moves that are never legal, and the endings that are never reached.
#pragma once

#include "analysis/findings.hpp"
#include "analysis/scanner.hpp"
#include "plan/task.hpp"

namespace ramify::analysis {

/// `keys` are the positions of the task's `Folding::weighed` space, which `findings` must already describe.
void find_unused(const Task& task, const Space& space, Keys keys, Meter& meter, Findings& findings);

}  // namespace ramify::analysis

// Holds the process to its promises under the limits that a shell or a scheduler sets.
#pragma once

#include <functional>

#include "cli/verb.hpp"

namespace ramify::cli {

/// Runs `program` with stacks that the deepest rules fit. `report_no_memory` is for a failure that cannot be thrown:
/// the process ends after it.
Exit run_guarded(const std::function<Exit()>& program, const std::function<Exit()>& report_no_memory);

/// A signal handler: ends the programs that this one has started, and then dies of the signal.
void end_by_signal(int number);

}  // namespace ramify::cli

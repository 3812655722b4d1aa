// Shows where a fault in the rules arose.
#pragma once

#include <functional>

#include "cli/problem.hpp"

namespace ramify::cli {

/// Runs `work`. A fault in one position comes out as an `InputError` with that position and the moves to it.
void explaining_faults(const Problem& problem, const std::function<void()>& work);

}  // namespace ramify::cli

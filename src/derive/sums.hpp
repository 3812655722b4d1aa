// Weighted sums of vars whose remainder no move changes: twist and flip sums, and colourings of a board.
#pragma once

#include <optional>
#include <string>

#include "derive/ground_task.hpp"

namespace ramify::derive {

/// In plain words, how such sums part the start from every goal. None if they do not.
std::optional<std::string> sum_unsolvability_proof(const GroundTask& task, const Key& start, const Meter& meter);

}  // namespace ramify::derive

// Finds a way to split a puzzle's positions into the rows and columns of a space.
#pragma once

#include <optional>

#include "derive/ground_task.hpp"
#include "derive/ranked_space.hpp"

namespace ramify::derive {

struct Ranking {
  RankedSpace space;
  Spot start;
};

/// It holds every position in reach of the start. None if no part of a position can serve as the column.
std::optional<Ranking> rank_positions(const GroundTask& task, const Key& start, Meter& meter);

}  // namespace ramify::derive

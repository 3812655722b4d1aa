// Solves a maze with the C++ model.
#pragma once

#include <cstdint>
#include <ramify/model/meter.hpp>
#include <ramify/model/results.hpp>
#include <vector>

#include "notation/sokoban/maze.hpp"

namespace ramify::sokoban {

enum class Metric : std::uint8_t { pushes, moves };

struct Plan : Result {
  std::vector<Push> pushes;
  bool optimal = false;
  Cost at_least = 0;
};

/// Whether the maze fits the model's bitboards.
bool fits(const Maze& maze);
/// A* forward, or in both directions.
Algorithm algorithm_for(Metric metric, const Options& options);
/// The maze must have as many boxes as targets.
Plan solve(const Maze& maze, Metric metric, const Options& options, detail::Meter& meter);

}  // namespace ramify::sokoban

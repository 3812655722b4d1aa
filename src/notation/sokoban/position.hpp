// The way from a position of Sokoban's rules to a maze, and back.
#pragma once

#include "notation/sokoban/maze.hpp"
#include "rules/program.hpp"

namespace ramify::sokoban {

bool counts_moves(const rules::Program& program);

/// Where walking is free, a position does not hold the player's square. It is then the one that `show` draws.
Maze maze_of(const rules::Program& program, const detail::Key& position);
detail::Key position_of(const rules::Program& program, const Maze& maze);

}  // namespace ramify::sokoban

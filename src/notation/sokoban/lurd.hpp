// Solutions as the player's steps: l, u, r and d, in capitals where they push.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/sokoban/maze.hpp"

namespace ramify::sokoban {

struct Stride {
  Square from;
  std::size_t direction;  ///< In the order of `Maze::steps`.
  bool pushes;
};

/// The pushes, with a shortest walk before each. They must be possible.
std::string write_lurd(Maze maze, const std::vector<Push>& pushes);

/// Whether the text is steps, and not the labels of moves.
bool is_lurd(std::string_view text);

/// Takes run lengths, and either case: the maze decides which steps push. Throws `InputError`, with the step's
/// number, for one that cannot be taken.
std::vector<Stride> read_lurd(Maze maze, std::string_view text);

}  // namespace ramify::sokoban

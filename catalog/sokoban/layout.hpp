// A maze renumbered to fit the fewest bits, and its symmetries.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "notation/sokoban/maze.hpp"

namespace ramify::sokoban {

/// The smallest rectangle round the floor, with one column of wall to part the rows:
///
///     #####
///     #@$.#      0 1 2 (3)
///     # ###      4 5 6 (7)
///     #####
struct Layout {
  explicit Layout(const Maze& maze);

  std::size_t size() const { return origin.size(); }
  std::array<Step, 4> steps() const { return {-Step{1}, -width, 1, width}; }
  /// Also answers for squares a step or two outside the rectangle.
  bool is_floor(Square square) const { return square < size() && floor[square]; }

  /// Where each square goes, under every turn or mirror image but the identity that keeps the floor, the
  /// targets and the boxes in place.
  std::vector<std::vector<Square>> symmetries() const;

  std::size_t width = 0;
  std::vector<Square> origin;  ///< Each square's number in the maze.
  std::vector<bool> floor;
  std::vector<Square> targets;
  std::vector<Square> boxes;
  Square player = 0;
};

}  // namespace ramify::sokoban

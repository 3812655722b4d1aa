// Boards that are more than a picture of squares, each laid out in a rectangle: see `Geometry`. All throw `Fault`.
#pragma once

#include <string_view>

#include "rules/model/board.hpp"

namespace ramify::rules {

struct Layers {
  Board board;
  Int side = 0;  ///< A layer starts every twice so many columns.
};

struct Maze {
  Board board;
  CellSet east;  ///< The cells with a wall on that side.
  CellSet north;
};

Layers box_layout(Int width, Int height, Int depth);
/// A picture of each layer, the lowest first, with blank lines between them.
Layers layers_layout(std::string_view text);
Board hexagon_layout(Int side);
/// A picture with a space between cells, and each row half a cell off the next.
Board hexes_layout(std::string_view text);
/// A picture with `+` at the cells' corners, and anything but spaces between two corners for a wall.
Maze maze_layout(std::string_view text);

}  // namespace ramify::rules

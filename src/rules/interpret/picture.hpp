// Draws a position.
#pragma once

#include <string>
#include <vector>

namespace ramify::rules {

struct Model;
struct Position;

/// A position as its `show` lines draw it.
struct Picture {
  /// The board, top row first. A square that is no cell is "", and an empty cell is ".". No rows: no board.
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> lines;   ///< The rest of the position, as text.
  std::vector<std::string> legend;  ///< "A: marks[A]", for marks that the rules did not choose.
  bool leans = false;               ///< Each row lies half a cell right of the one below, as hexagons do.
};

Picture picture_of(const Model& model, const Position& position);
/// Every variable as `name=value`, on one line.
std::string spell_out(const Model& model, const Position& position);
/// The picture as lines of text, with the board's coordinates along its edges if asked.
std::vector<std::string> picture_lines(const Picture& picture, bool coordinates);

}  // namespace ramify::rules

// The board: which cells of a rectangle exist, and the operations on sets of them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rules/model/value.hpp"

namespace ramify::rules {

/// A cell's place counts the rectangle's squares in reading order, so it is also its bit in a set:
///
///     y = 1    0 1 2
///     y = 0    3 4 5
class Board {
 public:
  static constexpr Int most_cells = 8192;

  Board() = default;
  /// These throw `Fault` for a board that is empty or past the limit.
  static Board grid(Int width, Int height);
  /// Each blank square of the picture's rectangle is a cell drawn with `space`, or no cell if that is a space.
  static Board picture(std::string_view text, std::string_view space = " ");
  /// From each square's character, or "" for no cell, with the top row first. Rows may differ in length.
  static Board drawn(const std::vector<std::vector<std::string>>& rows);

  Int width() const { return width_; }
  Int height() const { return height_; }
  std::size_t places() const { return static_cast<std::size_t>(width_ * height_); }
  const CellSet& cells() const { return cells_; }
  /// The picture's character at a place; empty on a grid.
  const std::string& symbol(std::size_t place) const { return symbols_[place]; }

  std::size_t place(Point cell) const { return static_cast<std::size_t>(((height_ - 1 - cell.y) * width_) + cell.x); }
  Point point(std::size_t place) const {
    return {static_cast<Int>(place) % width_, height_ - 1 - (static_cast<Int>(place) / width_)};
  }
  bool holds(const CellSet& set, Point cell) const {
    return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_ && set.contains(place(cell));
  }
  bool contains(Point cell) const { return holds(cells_, cell); }

  CellSet shift(const CellSet& set, Point step) const;
  CellSet flood(const CellSet& seed, const CellSet& within, const std::vector<Point>& steps) const;
  CellSet ray(Point from, Point step, const CellSet& within) const;
  bool has_line(const CellSet& set, Int length) const;
  CellSet row(Int y) const;
  CellSet column(Int x) const;
  CellSet marked(std::string_view symbols) const;

 private:
  Board(Int width, Int height);

  Int width_ = 0;
  Int height_ = 0;
  CellSet cells_;
  std::vector<std::string> symbols_;
};

/// `a1`, `aa1`; or `cell(-1,2)` left of or below the board.
std::string cell_name(Point cell);

}  // namespace ramify::rules

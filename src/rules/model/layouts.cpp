#include "rules/model/layouts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "rules/model/source.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

/// Each square's character, or "" for a space. The top row is first.
using Squares = std::vector<std::vector<std::string>>;

/// Without the blank lines around the picture, or the columns that are blank on its left. All rows are of one length.
Squares squares_of(std::string_view text) {
  if (text.size() > 64 * static_cast<std::size_t>(Board::most_cells))
    throw Fault("the picture is past the limit of 8,192 cells");
  if (text.find('\t') != std::string_view::npos)
    throw Fault("the picture has a tab, whose width is unclear; use spaces");
  std::vector<std::string_view> lines = split_lines(text);
  while (!lines.empty() && trim(lines.back()).empty()) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if(lines, [](std::string_view line) { return !trim(line).empty(); }));
  if (lines.empty()) throw Fault("the picture has no cells");
  std::size_t indent = SIZE_MAX;
  std::size_t width = 0;
  for (std::string_view& line : lines) {
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    indent = std::min(indent, line.find_first_not_of(' '));
    width = std::max(width, width_of(line));
  }
  if (lines.size() * (width - indent) > 16 * static_cast<std::size_t>(Board::most_cells))
    throw Fault("the picture is past the limit of 8,192 cells");
  Squares rows;
  for (const std::string_view line : lines) {
    std::vector<std::string>& row = rows.emplace_back();
    for (const std::string_view symbol : characters(line.substr(std::min(indent, line.size()))))
      row.emplace_back(symbol == " " ? "" : symbol);
    row.resize(width - indent);
  }
  return rows;
}

bool is_drawn(const std::string& square) { return !square.empty(); }

/// The layers must be of one size.
Layers side_by_side(const std::vector<Squares>& layers) {
  const std::size_t side = std::max<std::size_t>(2, layers[0][0].size());
  Squares rows(layers[0].size());
  for (std::size_t z = 0; z < layers.size(); ++z) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row].resize(2 * side * z);
      rows[row].insert(rows[row].end(), layers[z][row].begin(), layers[z][row].end());
    }
  }
  if (rows.size() * rows[0].size() > static_cast<std::size_t>(Board::most_cells))
    throw Fault("the layers, with the gaps between them, are past the limit of 8,192 cells");
  return {Board::drawn(rows), static_cast<Int>(side)};
}

}  // namespace

Layers box_layout(Int width, Int height, Int depth) {
  const auto cells = static_cast<Int>(Board::grid(width, height).places());
  if (depth < 1) throw Fault(fmt::format("a board of {} layers has no cells", depth));
  if (depth > Board::most_cells / cells) throw Fault("the layers are past the limit of 8,192 cells");
  const Squares layer(static_cast<std::size_t>(height), std::vector<std::string>(static_cast<std::size_t>(width), "."));
  return side_by_side(std::vector(static_cast<std::size_t>(depth), layer));
}

Layers layers_layout(std::string_view text) {
  std::vector<Squares> layers;
  bool after_blank = true;
  for (const std::vector<std::string>& row : squares_of(text)) {
    const bool is_blank = std::ranges::none_of(row, is_drawn);
    if (after_blank && !is_blank) layers.emplace_back();
    if (!is_blank) layers.back().push_back(row);
    after_blank = is_blank;
  }
  for (std::size_t z = 1; z < layers.size(); ++z) {
    if (layers[z].size() == layers[0].size()) continue;
    throw Fault(
        fmt::format("layer {} has {} and the first has {}, so it is unclear how they line up; draw all alike, with a "
                    "mark for a gap",
                    z + 1, counted(layers[z].size(), "row"), layers[0].size()));
  }
  return side_by_side(layers);
}

Board hexagon_layout(Int side) {
  if (side < 1) throw Fault(fmt::format("a hexagon of side {} has no cells", side));
  if (side > 32) throw Fault(fmt::format("a hexagon of side {} is past the limit of 32", side));
  Squares rows;
  for (Int y = side - 1; y > -side; --y) {
    rows.emplace_back();
    for (Int x = 1 - side; x < side; ++x) rows.back().emplace_back(x + y < side && x + y > -side ? "." : "");
  }
  return Board::drawn(rows);
}

Board hexes_layout(std::string_view text) {
  const Squares picture = squares_of(text);
  // A step down and to the right adds 2 to the sum of row and column, and 1 to x.
  std::size_t least = SIZE_MAX;
  for (std::size_t row = 0; row < picture.size(); ++row) {
    const auto first = std::ranges::find_if(picture[row], is_drawn);
    if (first != picture[row].end())
      least = std::min(least, row + static_cast<std::size_t>(first - picture[row].begin()));
  }
  Squares rows(picture.size());
  for (std::size_t row = 0; row < picture.size(); ++row) {
    for (std::size_t column = 0; column < picture[row].size(); ++column) {
      if (!is_drawn(picture[row][column])) continue;
      if ((row + column - least) % 2 != 0) {
        throw Fault(
            fmt::format("row {} of the picture is out of step at column {}: hexagons have a space between them, and "
                        "each row starts half a cell off the next",
                        row + 1, column + 1));
      }
      rows[row].resize((row + column - least) / 2);
      rows[row].push_back(picture[row][column]);
    }
  }
  return Board::drawn(rows);
}

Maze maze_layout(std::string_view text) {
  const Squares picture = squares_of(text);
  std::vector<std::size_t> corners;
  for (std::size_t column = 0; column < picture[0].size(); ++column) {
    if (picture[0][column] == "+") corners.push_back(column);
  }
  const auto touch = [](std::size_t left, std::size_t right) { return right == left + 1; };
  if (corners.size() < 2 || std::ranges::adjacent_find(corners, touch) != corners.end() || picture.size() < 3 ||
      picture.size() % 2 == 0)
    throw Fault("a maze has a row of corners such as +-+-+ above and below each row of cells");
  for (std::size_t row = 0; row < picture.size(); ++row) {
    const auto beyond = picture[row].begin() + static_cast<std::ptrdiff_t>(corners.back()) + 1;
    if (std::any_of(beyond, picture[row].end(), is_drawn) || corners[0] > 0)
      throw Fault(fmt::format("row {} of the maze does not line up with the corners of the first",
                              std::max<std::size_t>(2, row + 1)));
  }
  const auto between = [&](std::size_t row, std::size_t x) {
    for (std::size_t column = corners[x] + 1; column < corners[x + 1]; ++column) {
      if (is_drawn(picture[row][column])) return picture[row][column];
    }
    return std::string();
  };
  Maze maze;
  Squares rows;
  for (std::size_t row = 1, place = 0; row < picture.size(); row += 2) {
    rows.emplace_back();
    for (std::size_t x = 0; x + 1 < corners.size(); ++x, ++place) {
      rows.back().push_back(is_drawn(between(row, x)) ? between(row, x) : ".");
      if (is_drawn(picture[row][corners[x + 1]])) maze.east.insert(place);
      if (is_drawn(between(row - 1, x))) maze.north.insert(place);
    }
  }
  maze.board = Board::drawn(rows);
  return maze;
}

}  // namespace ramify::rules

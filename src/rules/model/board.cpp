#include "rules/model/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/model/source.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

Point plus(Point cell, Point step) { return {cell.x + step.x, cell.y + step.y}; }

/// Without blank lines around it, trailing blanks, or the indentation that all its lines share.
std::vector<std::string_view> picture_rows(std::string_view text) {
  std::vector<std::string_view> rows = split_lines(text);
  for (std::string_view& row : rows) row = row.substr(0, row.find_last_not_of(" \t") + 1);
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if(rows, [](std::string_view row) { return !row.empty(); }));
  if (rows.empty()) return rows;
  std::string_view indent = rows[0].substr(0, rows[0].find_first_not_of(" \t"));
  for (const std::string_view row : rows) {
    while (!row.empty() && !row.starts_with(indent)) indent.remove_suffix(1);
  }
  for (std::string_view& row : rows) row.remove_prefix(std::min(row.size(), indent.size()));
  return rows;
}

}  // namespace

Board::Board(Int width, Int height) : width_(width), height_(height) {
  if (width < 1 || height < 1) throw Fault(fmt::format("a board of {} by {} has no cells", width, height));
  if (width > most_cells || height > most_cells || width * height > most_cells) {
    throw Fault(fmt::format("a board of {} by {} is past the limit of 8,192 cells", width, height));
  }
  symbols_.resize(places());
}

Board Board::grid(Int width, Int height) {
  Board board(width, height);
  for (std::size_t place = 0; place < board.places(); ++place) board.cells_.insert(place);
  return board;
}

Board Board::picture(std::string_view text, std::string_view space) {
  const std::vector<std::string_view> rows = picture_rows(text);
  std::size_t width = 0;
  for (const std::string_view row : rows) width = std::max(width, width_of(row));
  Board board(static_cast<Int>(width), static_cast<Int>(rows.size()));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    std::size_t place = row * width;
    for (const std::string_view symbol : characters(rows[row])) {
      if (symbol == "\t")
        throw Fault(fmt::format("row {} of the picture has a tab, whose width is unclear; use spaces", row + 1));
      if (symbol != " ") {
        board.cells_.insert(place);
        board.symbols_[place] = symbol;
      }
      ++place;
    }
  }
  for (std::size_t place = 0; place < board.places() && space != " "; ++place) {
    if (!board.cells_.contains(place)) board.symbols_[place] = space;
    board.cells_.insert(place);
  }
  return board;
}

Board Board::drawn(const std::vector<std::vector<std::string>>& rows) {
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.size());
  Board board(static_cast<Int>(width), std::ssize(rows));
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t x = 0; x < rows[row].size(); ++x) {
      board.symbols_[(row * width) + x] = rows[row][x];
      if (!rows[row][x].empty()) board.cells_.insert((row * width) + x);
    }
  }
  return board;
}

CellSet Board::shift(const CellSet& set, Point step) const {
  CellSet shifted;
  for (const std::size_t from : set.places()) {
    if (const Point to = plus(point(from), step); contains(to)) shifted.insert(place(to));
  }
  return shifted;
}

CellSet Board::flood(const CellSet& seed, const CellSet& within, const std::vector<Point>& steps) const {
  CellSet reached = seed & within;
  for (std::vector<std::size_t> waiting = reached.places(); !waiting.empty();) {
    const Point from = point(waiting.back());
    waiting.pop_back();
    for (const Point step : steps) {
      const Point to = plus(from, step);
      if (!holds(within, to) || holds(reached, to)) continue;
      reached.insert(place(to));
      waiting.push_back(place(to));
    }
  }
  return reached;
}

CellSet Board::ray(Point from, Point step, const CellSet& within) const {
  CellSet cells;
  for (Point at = plus(from, step); holds(within, at) && !holds(cells, at); at = plus(at, step))
    cells.insert(place(at));
  return cells;
}

bool Board::has_line(const CellSet& set, Int length) const {
  constexpr std::array<Point, 4> steps{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
  for (const std::size_t from : set.places()) {
    for (const Point step : steps) {
      Int found = 0;
      for (Point at = point(from); found < length && holds(set, at); at = plus(at, step)) ++found;
      if (found >= length) return true;
    }
  }
  return length <= 0;
}

CellSet Board::row(Int y) const {
  CellSet cells;
  for (Int x = 0; x < width_; ++x) {
    if (contains({x, y})) cells.insert(place({x, y}));
  }
  return cells;
}

CellSet Board::column(Int x) const {
  CellSet cells;
  for (Int y = 0; y < height_; ++y) {
    if (contains({x, y})) cells.insert(place({x, y}));
  }
  return cells;
}

CellSet Board::marked(std::string_view symbols) const {
  CellSet cells;
  for (std::size_t place = 0; place < places(); ++place) {
    if (!symbols_[place].empty() && symbols.find(symbols_[place]) != std::string_view::npos) cells.insert(place);
  }
  return cells;
}

std::string cell_name(Point cell) {
  if (cell.x < 0 || cell.y < 0) return fmt::format("cell({},{})", cell.x, cell.y);
  std::string name;
  for (Int x = cell.x + 1; x > 0; x = (x - 1) / 26) name.insert(0, 1, static_cast<char>('a' + ((x - 1) % 26)));
  return name + std::to_string(cell.y + 1);
}

}  // namespace ramify::rules

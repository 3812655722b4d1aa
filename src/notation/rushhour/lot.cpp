#include "notation/rushhour/lot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <utility>

#include "notation/grid.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::rushhour {
namespace {

using notation::has_any;
using notation::has_only;
using notation::Line;
using notation::Rows;

constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// Finding the boards.

bool is_square(char symbol) { return is_letter(symbol) || is_one_of(symbol, "._-"); }

/// Words can be made of a board's symbols too, but a board is mostly cars and empty squares.
bool looks_like_squares(std::string_view text) {
  const auto usual = std::ranges::count_if(
      text, [](char symbol) { return (symbol >= 'A' && symbol <= 'Z') || is_one_of(symbol, ".oxr_-"); });
  const bool has_gaps = std::ranges::count(text, '.') > 1 && std::ranges::all_of(text, is_square);
  return !notation::is_rule(text) && (4 * static_cast<std::size_t>(usual) > 3 * text.size() || has_gaps);
}

/// The field of a line such as `60 IBBx... 2332` that holds a whole board, if there is one.
std::string_view board_field(std::string_view line) {
  for (const std::string_view field : split(line, " \t,;\"")) {
    if (std::ranges::none_of(field, is_letter) || field.starts_with('|')) continue;
    // Whatever has the usual length is taken, so that a faulty board is reported and not mistaken for a title.
    const bool usual_length = field.size() == 36 || (field.size() >= 30 && std::ranges::all_of(field, is_square));
    if (usual_length || (field.size() >= 16 && looks_like_squares(field))) return field;
  }
  return {};
}

/// Without its label, its frame and what parts its squares.
std::vector<std::string_view> pieces_of(std::string_view line) {
  const bool is_numbered = has_any(trim(line).substr(0, 1), "123456789");
  return split(is_numbered ? notation::without_row_label(line) : line, " \t,;|#>[]'\"");
}

std::string squares_of(std::string_view line) {
  const std::vector<std::string_view> pieces = pieces_of(line);
  return join({pieces.begin(), pieces.end()}, "");
}

/// With `>` for any way of pointing out the exit after a row.
std::string with_plain_arrow(std::string_view line) {
  const std::string lower = lower_case(line);
  std::size_t end = std::string::npos;
  for (const std::string_view sign : {"<", "←", "→", "->", "=>", " exit"}) end = std::min(end, lower.find(sign));
  if (end == std::string::npos || !looks_like_squares(squares_of(line.substr(0, end)))) return std::string(line);
  return std::string(line.substr(0, line.find_last_not_of(" -=", end - 1) + 1)) + '>';
}

Line kind_of(std::string_view line) {
  const std::string squares = squares_of(line);
  const std::size_t pieces = pieces_of(line).size();
  const bool is_comment =
      line.starts_with(';') || line.starts_with("//") || (line.starts_with('#') && !has_any(line.substr(1), "#>."));
  if (line.empty() || is_comment) return Line::text;
  if (!board_field(line).empty() || (squares.size() >= 16 && looks_like_squares(squares))) return Line::whole;
  const bool is_regular = pieces == 1 || pieces == squares.size();
  if (squares.size() >= 3 && is_regular && looks_like_squares(squares) && !notation::is_column_labels(line))
    return Line::row;
  return looks_like_prose(line) && (pieces > 1 || !has_any(line, ".")) ? Line::text : Line::beside;
}

/// Of the lines that touch a grid, its frame belongs to it, and so does a faulty row while it is short of a square.
/// A word in capitals above it is its title, and a lone row is text unless it is a board cut short.
void trim_grid(std::span<const std::string_view> lines, std::span<Line> kinds) {
  const auto width = [&](std::size_t at) { return width_of(squares_of(lines[at])); };
  if (kinds.size() > 1 && kinds[1] == Line::row && !has_any(lines[0], ".o#|+") && width(0) != width(1) &&
      kinds[0] == Line::row) {
    kinds[0] = Line::text;
  }
  const auto first = static_cast<std::size_t>(std::ranges::find(kinds, Line::row) - kinds.begin());
  if (first == kinds.size()) {
    // So many lines of one width are a board in some other alphabet, which must not pass for remarks.
    if (kinds.size() > 3 && width(1) > 3 && width(1) == width(2) && !notation::is_rule(lines[1])) kinds[1] = Line::row;
    return;
  }
  const auto rows = static_cast<std::size_t>(std::ranges::count(kinds, Line::row));
  const bool is_alone = rows == 1 && std::ranges::count(kinds, Line::beside) < 3;
  if (is_alone && (width(first) < 6 || lines[first].find("AA") == std::string_view::npos)) kinds[first] = Line::text;
  const bool is_framed = has_any(lines[first], "|#");
  for (std::size_t at = 0; at < kinds.size(); ++at) {
    const bool is_frame = (is_framed && !looks_like_prose(lines[at]) && !has_only(trim(lines[at]), "0123456789")) ||
                          notation::is_column_labels(lines[at]);
    const bool is_faulty = rows < width(first) && width(at) + 1 >= width(first);
    if (kinds[at] == Line::beside && !is_frame && !is_faulty) kinds[at] = Line::text;
  }
}

// Reading one.

/// Takes away a wall that is drawn all round the board, with any door in it.
void drop_wall(Rows& rows) {
  if (rows.size() < 3 || rows[0].size() < 3 || !has_only(rows.front(), "#") || !has_only(rows.back(), "#")) return;
  const std::size_t width = rows[0].size() - 2;
  rows = {rows.begin() + 1, rows.end() - 1};
  for (std::string& row : rows) {
    if (row.starts_with('#') && row.size() <= width + 2 && width_of(row) == row.size()) row = row.substr(1, width);
  }
}

Rows rows_of(std::string_view text, std::string_view symbols) {
  Rows rows = notation::read_grid(text, std::string(letters) + "._-", '.');
  std::erase(rows, "");
  drop_wall(rows);
  // The empty square is a dot or an o. Only a board with neither uses another mark.
  const std::string squares = join(rows, "");
  constexpr std::array<std::string_view, 4> empties{".o", "_-0", " ", "O"};
  const std::string_view empty = *std::find_if(empties.begin(), empties.end() - 1,
                                               [&](std::string_view marks) { return has_any(squares, marks); });
  // Digits name cars too, unless they make the rows ragged, as a stray number does.
  const auto is_even = [&](const std::string& row) {
    return without_spaces(row).size() == without_spaces(rows[0]).size();
  };
  const std::string digits = std::ranges::all_of(rows, is_even) ? "123456789" : "";
  rows = notation::respell(rows, {{empty, '.'}, {" \t", 0}}, "cars are letters, x is a wall, and o or . is empty",
                           std::string(letters) + digits + std::string(symbols));
  if (rows.size() != 1) return rows;
  const std::string run = std::move(rows[0]);
  std::size_t side = 2;
  while (side * side < run.size()) ++side;
  if (side * side != run.size())
    throw InputError(fmt::format("the board has {}, but six rows of six make 36", counted(run.size(), "character")));
  rows.clear();
  for (std::size_t at = 0; at < run.size(); at += side) rows.push_back(run.substr(at, side));
  return rows;
}

/// The letters that lie across in a row.
std::string cars_across(std::string_view row) {
  std::string names;
  for (std::size_t at = 1; at < row.size(); ++at) {
    const bool is_car = is_letter(row[at]) && !is_one_of(row[at], "xo");
    if (is_car && row[at] == row[at - 1] && !names.ends_with(row[at])) names += row[at];
  }
  return names;
}

char red_among(const Rows& rows) {
  const std::string middle = rows.empty() ? "" : cars_across(rows[(rows.size() - 1) / 2]);
  for (const char name : std::string_view("AXrRa")) {
    if (is_one_of(name, middle)) return name;
  }
  return middle.size() == 1 && !has_any(join(rows, ""), "A") ? middle[0] : 'A';
}

/// In a board of small letters with no other red car, two x in the middle row are that car, and no wall.
void raise_small_red(Rows& rows) {
  const std::string squares = join(rows, "");
  if (std::ranges::count(squares, 'x') != 2 || lower_case(squares) != squares) return;
  std::string& middle = rows[(rows.size() - 1) / 2];
  if (middle.find("xx") != std::string::npos && cars_across(middle).empty()) std::ranges::replace(middle, 'x', 'X');
}

struct Place {
  std::size_t row;
  std::size_t column;
};

void check_car(char name, const std::vector<Place>& places, bool is_red) {
  const auto refuse = [&](std::string_view cause) {
    return InputError(
        fmt::format("row {}, column {}: car {} {}", places[0].row + 1, places[0].column + 1, name, cause));
  };
  if (places.size() == 1) throw refuse("has only one square; x is a wall, and o or . is empty");
  const bool across = places[1].row == places[0].row;
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (places[i].row != places[0].row + (across ? 0 : i) || places[i].column != places[0].column + (across ? i : 0)) {
      throw refuse("is not one straight piece");
    }
  }
  if (is_red && !across) throw refuse("is the red car, and must lie in a row to reach the right edge");
}

void check_cars(const Rows& rows, char red) {
  std::map<char, std::vector<Place>> cars;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) cars[rows[row][column]].push_back({row, column});
  }
  if (!cars.contains(red)) throw InputError(fmt::format("the board has no red car: mark it with {}", red));
  for (const auto& [name, places] : cars) {
    if ((is_letter(name) || is_one_of(name, "123456789")) && name != 'x') check_car(name, places, name == red);
  }
}

}  // namespace

Lot read_lot(std::string_view text, std::string_view symbols, char red) {
  const std::vector<notation::Level> found = split_lots(text);
  if (found.size() > 1) throw InputError(fmt::format("this holds {} boards; --file takes many", found.size()));
  std::string board;
  const std::string drawn = notation::only_level(found, text);
  for (const std::string_view whole : split_lines(drawn)) {
    std::string line = with_plain_arrow(whole);
    if (const std::size_t arrow = line.find('>'); arrow != std::string::npos) {
      const std::string across = cars_across(squares_of(line));
      if (red == 0 && !across.empty()) red = across[0];
      const std::size_t end = line.find_last_not_of(" =>", arrow) + 1;
      const bool is_open = has_any(trim(line).substr(0, 1), "|#") && end > 0 && line[end - 1] != trim(line)[0];
      line = is_open ? line.substr(0, arrow) + trim(line)[0] : line.substr(0, end);
    }
    board += line + '\n';
  }
  Rows rows = rows_of(board, symbols);
  notation::require_rectangle(rows);
  if (red == 0) raise_small_red(rows);
  if (red == 0) red = red_among(rows);
  check_cars(rows, red);
  return {join(rows, "\n"), red};
}

std::vector<notation::Level> split_lots(std::string_view text) {
  std::string plain;
  const std::string stroked = notation::plain_strokes(text, "");
  for (const std::string_view line : split_lines(stroked)) plain += with_plain_arrow(line) + '\n';
  std::vector<std::string_view> lines = split_lines(plain);
  std::vector<Line> kinds;
  for (std::string_view& line : lines) {
    kinds.push_back(kind_of(trim(line)));
    if (kinds.back() == Line::whole && !board_field(line).empty()) line = board_field(line);
  }
  for (std::size_t first = 0, end = 0; first < lines.size(); first = end + 1) {
    for (end = first; end < lines.size() && (kinds[end] == Line::row || kinds[end] == Line::beside);) ++end;
    trim_grid(std::span(lines).subspan(first, end - first), std::span(kinds).subspan(first, end - first));
  }
  return notation::gather_levels(lines, kinds);
}

}  // namespace ramify::rushhour

#include "catalog/rushhour/lot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <map>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::catalog::rushhour {
namespace {

constexpr std::string_view field_separators = " \t,;\"";

bool is_square(char symbol) { return is_letter(symbol) || symbol == '.'; }
bool is_comment(std::string_view line) {
  return line.starts_with('#') || line.starts_with(';') || line.starts_with("//");
}

/// Words can be made of a board's symbols too, but a board is mostly cars and empty squares.
bool looks_like_squares(std::string_view text) {
  const auto usual = std::ranges::count_if(text, [](char symbol) {
    return (symbol >= 'A' && symbol <= 'Z') || symbol == '.' || symbol == 'o' || symbol == 'x';
  });
  return 4 * static_cast<std::size_t>(usual) > 3 * text.size();
}

/// The field of a line such as `60 IBBx... 2332` that holds a whole board, if there is one.
std::string_view board_field(std::string_view line) {
  for (const std::string_view field : split(line, field_separators)) {
    // Whatever has the usual length is taken, so that a faulty board is reported and not mistaken for a title.
    const bool usual_length = (field.size() == 36 && std::ranges::any_of(field, is_letter)) ||
                              (field.size() >= 30 && std::ranges::all_of(field, is_square));
    if (usual_length || (field.size() >= 16 && looks_like_squares(field))) return field;
  }
  return {};
}

std::vector<std::string> rows_of(std::string_view text) {
  std::vector<std::string> rows;
  for (const std::string_view row : split(text, "\n/|")) {
    if (!trim(row).empty()) rows.push_back(without_spaces(row));
  }
  if (rows.size() != 1) return rows;
  const std::string run = std::move(rows[0]);
  std::size_t side = 2;
  while (side * side < run.size()) ++side;
  if (side * side != run.size()) {
    throw InputError(fmt::format("the board has {}, but six rows of six make 36", counted(width_of(run), "character")));
  }
  rows.clear();
  for (std::size_t at = 0; at < run.size(); at += side) rows.push_back(run.substr(at, side));
  return rows;
}

struct Place {
  std::size_t row;
  std::size_t column;
};

void check_car(char name, const std::vector<Place>& places) {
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
  if (name == 'A' && !across) throw refuse("is the red car, and must lie in a row to reach the right edge");
}

void check_cars(const std::vector<std::string>& rows) {
  std::map<char, std::vector<Place>> cars;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) cars[rows[row][column]].push_back({row, column});
  }
  if (!cars.contains('A')) throw InputError("the board has no red car: mark it with A");
  for (const auto& [name, places] : cars) {
    if (name != '.' && name != 'x') check_car(name, places);
  }
}

/// A row of a grid, perhaps with spaces between its squares.
bool is_grid_row(std::string_view line) {
  const std::string row = without_spaces(line);
  const std::size_t pieces = split(line).size();
  return row.size() >= 3 && (pieces == 1 || pieces == row.size() || row.size() >= 16) && looks_like_squares(row);
}

/// Next to a grid that is still short of a square, this is a faulty row and not a title or a rule.
bool may_be_grid_row(std::string_view line, std::size_t width) {
  return width_of(without_spaces(line)) + 1 >= width && !is_comment(trim(line)) && !looks_like_prose(line);
}

/// The board that starts at a line, and the number of lines it takes; none if the line is text.
std::pair<std::string, std::size_t> board_at(const std::vector<std::string_view>& lines, std::size_t first) {
  const std::string_view line = trim(lines[first]);
  if (is_comment(line)) return {};
  if (const std::string_view field = board_field(line); !field.empty()) return {std::string(field), 1};
  if (!is_grid_row(line)) return {};
  if (without_spaces(line).size() >= 16) return {std::string(line), 1};
  std::string grid;
  std::size_t end = first;
  const std::size_t width = without_spaces(line).size();
  const auto belongs = [&] {
    return is_grid_row(lines[end]) || (end > first + 1 && end < first + width && may_be_grid_row(lines[end], width));
  };
  for (; end < lines.size() && belongs(); ++end) grid.append(lines[end]) += '\n';
  // A word in capitals above a grid is its title.
  const bool title = line.find_first_of(".o") == std::string_view::npos && end > first + 1 &&
                     width != without_spaces(lines[first + 1]).size();
  const bool cut_short = line.size() >= 6 && line.find("AA") != std::string_view::npos;
  return title || (end == first + 1 && !cut_short) ? std::pair<std::string, std::size_t>{}
                                                   : std::pair{grid, end - first};
}

}  // namespace

std::string read_lot(std::string_view text) {
  const std::vector<Level> found = split_lots(text);
  if (found.size() > 1) throw InputError(fmt::format("this holds {} boards; --file takes many", found.size()));
  const std::string board = found.empty() ? std::string(text) : found[0].text;
  for (const std::string_view symbol : characters(board)) {
    if (is_square(symbol[0]) || symbol.find_first_of(" \t\n/|") == 0) continue;
    throw InputError(
        fmt::format("the board holds {}, but cars are letters, x is a wall, and o or . is empty", quote(symbol)));
  }
  std::vector<std::string> rows = rows_of(board);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].size() != rows[0].size()) {
      throw InputError(
          fmt::format("row {} has {}, but row 1 has {}", row + 1, counted(rows[row].size(), "square"), rows[0].size()));
    }
    std::ranges::replace(rows[row], 'o', '.');
  }
  check_cars(rows);
  return join(rows, "\n");
}

std::vector<Level> split_lots(std::string_view text) {
  std::string plain;
  for (const std::string_view symbol : characters(text)) plain += symbol == "…" ? "..." : symbol;
  const std::vector<std::string_view> lines = split_lines(plain);
  std::vector<Level> boards;
  std::string title;
  for (std::size_t at = 0; at < lines.size();) {
    auto [board, taken] = board_at(lines, at);
    const std::string_view line = trim(lines[at]);
    const std::size_t width = without_spaces(line).size();
    if (taken > 1 && taken < width && at > 0 && !title.empty() && may_be_grid_row(lines[at - 1], width)) {
      title.clear();
      boards.push_back({"", at, std::string(lines[at - 1]) + '\n' + board});
    } else if (taken > 0) {
      boards.push_back({std::exchange(title, ""), at + 1, std::move(board)});
    } else if (!line.empty()) {
      title = trim(line.substr(std::min(line.size(), line.find_first_not_of("#;/"))));
    }
    at += std::max<std::size_t>(taken, 1);
  }
  return boards;
}

}  // namespace ramify::catalog::rushhour

#include "notation/columns.hpp"

#include <algorithm>
#include <cstddef>

#include "notation/grid.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

/// Takes one record off the front of the text. A cell in quotes may hold separators and line ends.
std::vector<std::string> take_record(std::string_view& text, char separator) {
  std::vector<std::string> cells(1);
  for (bool quoted = false; !text.empty();) {
    const char next = text[0];
    text.remove_prefix(1);
    if (next == '"' && quoted && text.starts_with('"')) {
      cells.back() += next;
      text.remove_prefix(1);
    } else if (next == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (quoted || (next != separator && next != '\n')) {
      cells.back() += next;
    } else if (next == separator) {
      cells.emplace_back();
    } else {
      break;
    }
  }
  return cells;
}

/// The column with the first of these names that any has, or else the number of columns.
std::size_t column_named(const std::vector<std::string>& header, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const auto found = std::ranges::find(header, name, [](const std::string& cell) { return lower_case(trim(cell)); });
    if (found != header.end()) return static_cast<std::size_t>(found - header.begin());
  }
  return header.size();
}

/// The table whose header starts at `first`.
std::optional<std::vector<Level>> table_at(std::string_view text, std::size_t first,
                                           const std::vector<std::string>& parameters) {
  const std::string_view heading = text.substr(first, text.find('\n', first) - first);
  const std::size_t mark = has_any(heading, "\t") ? heading.find('\t') : heading.find_first_of(",;");
  if (mark == std::string_view::npos || (mark == 0 && heading[0] == ';')) return std::nullopt;
  std::string_view rest = text.substr(first);
  const std::vector<std::string> header = take_record(rest, heading[mark]);
  std::vector<std::string> usual{"position", "scramble", "board", "layout", "puzzle", "state", "start", "tiles"};
  if (!parameters.empty()) usual.push_back(lower_case(parameters[0]));
  usual.insert(usual.end(), {"facelets", "grid", "level", "moves"});
  const std::size_t column = column_named(header, usual);
  const std::size_t title = column_named(header, {"title", "name", "id"});
  if (column == header.size()) return std::nullopt;

  std::vector<Level> levels;
  std::size_t line = 1;
  std::size_t empty = 0;
  for (std::string_view uncounted = text; !rest.empty();) {
    line += static_cast<std::size_t>(std::ranges::count(uncounted.substr(0, uncounted.size() - rest.size()), '\n'));
    uncounted = rest;
    std::vector<std::string> cells = take_record(rest, heading[mark]);
    if (has_only(join(cells, ""), " `")) continue;
    if (cells.size() == 1) return std::nullopt;
    while (cells.size() > header.size() && cells.back().empty()) cells.pop_back();
    if (cells.size() <= column) return std::nullopt;
    if (trim(cells[column]).empty()) {
      ++empty;
      continue;
    }
    // Cells too many are those of a list that should have been in quotes.
    const auto begin = cells.begin() + static_cast<std::ptrdiff_t>(column);
    const std::ptrdiff_t extra = std::max<std::ptrdiff_t>(0, std::ssize(cells) - std::ssize(header));
    if (extra > 0 && column + 1 < header.size()) return std::nullopt;
    const bool is_titled = title < std::min(header.size(), cells.size());
    levels.push_back({is_titled ? std::string(trim(cells[title])) : "", line,
                      join({begin, begin + 1 + extra}, heading.substr(mark, 1))});
  }
  if (levels.empty()) return std::nullopt;
  levels.back().note = "the positions are read from the column " + quote(trim(header[column]));
  if (empty > 0) levels.back().note += ", which is empty in " + counted(empty, "row");
  return levels;
}

}  // namespace

std::optional<std::vector<Level>> split_columns(std::string_view text, const std::vector<std::string>& parameters) {
  constexpr int most_title_lines = 8;
  std::size_t first = 0;
  for (int line = 0; line <= most_title_lines && first < text.size(); ++line) {
    if (auto levels = table_at(text, first, parameters)) return levels;
    first = std::min(text.size() - 1, text.find('\n', first)) + 1;
  }
  return std::nullopt;
}

}  // namespace ramify::notation

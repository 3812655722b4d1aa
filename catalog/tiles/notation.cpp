#include "catalog/tiles/notation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::catalog::tiles {
namespace {

using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

constexpr std::size_t most_tiles = 256;

Rows rows_in(std::string_view text) {
  std::string plain;
  for (const std::string_view mark : characters(text)) plain += mark == "×" ? "x" : mark;
  Rows rows;
  for (const std::string_view line : split(plain, "\n/;])}")) {
    const std::vector<std::string_view> words = split(line, " \t,|[({\"'");
    if (!words.empty()) rows.emplace_back(words.begin(), words.end());
  }
  // Bars part the rows if nothing else does. Otherwise they are the lines of a drawn grid.
  if (rows.size() != 1 || plain.find('|') == std::string::npos) return rows;
  std::ranges::replace(plain, '|', '/');
  return rows_in(plain);
}

std::optional<std::size_t> number_of(std::string_view word) {
  const bool is_blank =
      word == "x" || word == "X" || word == "." || word == "*" || word.find_first_not_of('_') == std::string_view::npos;
  const auto number = is_blank ? 0 : parse_integer(word);
  return number && *number >= 0 ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

Row flat(const Rows& rows) {
  Row words;
  for (const Row& row : rows) words.insert(words.end(), row.begin(), row.end());
  return words;
}

bool is_complete(const Row& words) {
  std::vector<bool> seen(words.size());
  for (const std::string& word : words) seen[std::min(number_of(word).value_or(0), words.size() - 1)] = true;
  return std::ranges::find(seen, false) == seen.end() &&
         std::ranges::all_of(words, [&](const std::string& word) { return number_of(word) < words.size(); });
}

/// `867254301` and `867 254 301` have a character for each tile, and a word for each row.
Rows unpacked(const Rows& rows) {
  const Row words = flat(rows);
  const auto longer_than = [](std::size_t size) {
    return [size](const std::string& word) { return word.size() > size; };
  };
  if (is_complete(words) || !std::ranges::all_of(words, longer_than(1)) || join(words, "").size() > 10) return rows;
  Rows opened;
  for (const std::string& word : words) {
    const std::vector<std::string_view> marks = characters(word);
    opened.emplace_back(marks.begin(), marks.end());
  }
  return opened;
}

/// The two sides, if the first row is `3`, `3 4` or `3x4` and the other rows hold that many tiles.
std::optional<std::pair<std::size_t, std::size_t>> size_line(const Rows& rows) {
  if (rows.size() < 2 || is_complete(flat(unpacked(rows)))) return std::nullopt;
  const std::string line = join(rows[0], " ");
  const std::vector<std::string_view> sides = split(line, " xX");
  if (sides.empty() || sides.size() > 2) return std::nullopt;
  const std::size_t one = std::min(number_of(sides.front()).value_or(0), most_tiles);
  const std::size_t other = std::min(number_of(sides.back()).value_or(0), most_tiles);
  if (one * other != flat(unpacked({rows.begin() + 1, rows.end()})).size()) return std::nullopt;
  return std::pair(one, other);
}

std::vector<std::size_t> tiles_in(const Row& words, std::string_view what) {
  std::vector<std::size_t> tiles;
  for (const std::string& word : words) {
    if (!number_of(word)) {
      throw InputError(fmt::format("square {} of {} is {}, but must be a tile's number, or the blank: 0 _ . x or *",
                                   tiles.size() + 1, what, quote(word)));
    }
    tiles.push_back(*number_of(word));
  }
  if (tiles.size() < 2 || tiles.size() > most_tiles) {
    throw InputError(fmt::format("{} has {}, but must have from 2 to {}; past 10 squares, part the tiles with spaces",
                                 what, counted(tiles.size(), "square"), most_tiles));
  }
  std::size_t missing = 0;
  while (std::ranges::find(tiles, missing) != tiles.end()) ++missing;
  const auto name = [](std::size_t tile) { return tile == 0 ? "the blank" : fmt::format("tile {}", tile); };
  for (auto tile = tiles.begin(); tile != tiles.end(); ++tile) {
    if (const auto first = std::ranges::find(tiles, *tile); first != tile) {
      throw InputError(fmt::format("{} has {} twice, on squares {} and {}, and lacks {}", what, name(*tile),
                                   first - tiles.begin() + 1, tile - tiles.begin() + 1, name(missing)));
    }
  }
  if (missing < tiles.size()) {
    throw InputError(fmt::format("{} has tile {} and lacks {}: {} squares hold the tiles 1 to {} and a blank, 0", what,
                                 std::ranges::max(tiles), name(missing), tiles.size(), tiles.size() - 1));
  }
  return tiles;
}

}  // namespace

Layout read_layout(std::string_view text, std::string_view what) {
  Rows rows = rows_in(text);
  const auto size = size_line(rows);
  if (size) rows.erase(rows.begin());
  rows = unpacked(rows);
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].size() == rows[0].size()) continue;
    throw InputError(fmt::format("row {} of {} has {}, but row 1 has {}", row + 1, what,
                                 counted(rows[row].size(), "square"), rows[0].size()));
  }
  Layout layout{tiles_in(flat(rows), what), 0, size};
  // One number a line is a list, and no tray that is one square wide.
  if (rows.size() > 1 && rows[0].size() > 1) layout.width = rows[0].size();
  return layout;
}

}  // namespace ramify::catalog::tiles

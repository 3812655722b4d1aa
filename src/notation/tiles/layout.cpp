#include "notation/tiles/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>

#include "notation/grid.hpp"
#include "support/errors.hpp"
#include "support/list.hpp"
#include "support/text.hpp"

namespace ramify::tiles {
namespace {

using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

constexpr std::size_t most_tiles = 256;

/// A tile may be one hexadecimal digit.
std::optional<std::size_t> number_of(std::string_view word) {
  if (word == "-1" || notation::has_only(word, "_-") || (word.size() == 1 && is_one_of(word[0], "xX.*"))) return 0;
  const std::size_t digit = word.size() == 1 ? std::string_view("abcdef").find(lower_case(word)) : std::string::npos;
  if (digit != std::string::npos) return 10 + digit;
  const auto number = parse_integer(word);
  return number && *number >= 0 ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

/// The cells of a drawn grid or a spreadsheet, if the one empty cell is the only blank.
std::optional<Rows> boxes_in(const notation::Rows& lines) {
  auto cells = notation::cells_of(lines, "");
  if (!cells) return std::nullopt;
  std::size_t blanks = 0;
  for (const Row& row : *cells) {
    for (const std::string& cell : row) {
      if (!number_of(cell) || (number_of(cell) == 0 && !cell.empty())) return std::nullopt;
      blanks += cell.empty() ? 1U : 0U;
    }
  }
  return blanks == 1 ? cells : std::nullopt;
}

/// Puts the blank into the one row that is a tile short, where the columns of a full row show a gap.
void fill_gap(const notation::Rows& lines, Rows& rows) {
  if (rows.size() != lines.size() || rows.size() < 2) return;
  const auto full = std::ranges::max_element(rows, {}, &Row::size);
  const auto lacking = std::ranges::min_element(rows, {}, &Row::size);
  if (lacking->size() + 1 != full->size() || std::ranges::count(rows, lacking->size(), &Row::size) != 1) return;
  const std::string& model = lines[static_cast<std::size_t>(full - rows.begin())];
  const std::string& line = lines[static_cast<std::size_t>(lacking - rows.begin())];
  std::vector<std::ptrdiff_t> gaps;
  for (std::ptrdiff_t column = 0; const std::string_view word : list_words(model)) {
    const auto begin = std::min(line.size(), static_cast<std::size_t>(word.data() - model.data()));
    if (trim(line.substr(begin, word.size())).empty()) gaps.push_back(column);
    ++column;
  }
  const auto has_blank = [](const Row& row) {
    return std::ranges::count(row, std::optional<std::size_t>(0), number_of) > 0;
  };
  if (gaps.size() == 1 && std::ranges::none_of(rows, has_blank)) lacking->insert(lacking->begin() + gaps[0], "_");
}

Rows rows_in(std::string_view text) {
  std::string plain;
  for (const std::string_view line : split_lines(text)) {
    for (const std::string_view mark : characters(line.substr(0, line.find('#')))) plain += mark == "×" ? "x" : mark;
    plain += '\n';
  }
  notation::Rows lines = notation::unframe(plain, "0123456789abcdefABCDEFxX[]()");
  std::erase_if(lines, [](const std::string& line) {
    return trim(line).empty() || (notation::is_rule(line) && notation::has_any(line, "+="));
  });
  if (auto boxes = boxes_in(lines)) return std::move(*boxes);
  Rows rows;
  const std::string unframed = join(lines, "\n");
  for (const std::string_view line : split(unframed, "\n;])}")) {
    const std::vector<std::string_view> words = list_words(line, "|");
    if (!words.empty()) rows.emplace_back(words.begin(), words.end());
  }
  // A short last row is more likely to be cut off than to end in the blank.
  if (!rows.empty() && (rows.back().size() == rows[0].size() || lines.back().find("  ") != std::string::npos))
    fill_gap(lines, rows);
  return rows;
}

Row flat(const Rows& rows) {
  Row words;
  for (const Row& row : rows) words.insert(words.end(), row.begin(), row.end());
  return words;
}

bool is_complete(const Row& words) {
  std::vector<bool> seen(words.size());
  for (const std::string& word : words) seen[std::min(number_of(word).value_or(0), words.size() - 1)] = true;
  return std::ranges::find(seen, false) == seen.end() && std::ranges::all_of(words, [&](const std::string& word) {
           return number_of(word).value_or(words.size()) < words.size();
         });
}

/// `867254301` and `867 254 301` have a character for each tile, and a word for each row.
Rows unpacked(const Rows& rows) {
  const Row words = flat(rows);
  const std::size_t most = notation::has_any(join(words, ""), "aA") ? 16 : 10;
  const auto longer_than = [](std::size_t size) {
    return [size](const std::string& word) { return word.size() > size; };
  };
  if (is_complete(words) || !std::ranges::all_of(words, longer_than(1)) || join(words, "").size() > most) return rows;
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

/// With numbers for tiles that are all letters from A, and 0 for a lone B or for the last number of a tray without one.
Row renumbered(Row words) {
  const auto is_lettered = [](const std::string& word) { return word.size() == 1 && is_letter(word[0]); };
  const auto letters = static_cast<std::size_t>(std::ranges::count_if(words, is_lettered));
  const bool has_blank = std::ranges::count(words, std::optional<std::size_t>(0), number_of) > 0;
  for (std::string& word : words) {
    if (letters + 1 == words.size() && letters > 2 && is_lettered(word)) {
      word = std::to_string(lower_case(word)[0] - 'a' + 1);
    } else if (!has_blank && words.size() >= 9 &&
               (word == std::to_string(words.size()) || (letters == 1 && lower_case(word) == "b"))) {
      word = "0";
    }
  }
  return words;
}

std::vector<std::size_t> tiles_in(const Row& words, std::string_view what) {
  std::vector<std::size_t> tiles;
  for (const std::string& word : words) {
    if (!number_of(word)) {
      throw InputError(fmt::format("square {} of {} is {}, but must be a tile's number, or the blank: 0 _ - . x or *",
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
  Layout layout{tiles_in(renumbered(flat(rows)), what), 0, size};
  // One number a line is a list, and no tray that is one square wide.
  if (rows.size() > 1 && rows[0].size() > 1) layout.width = rows[0].size();
  return layout;
}

}  // namespace ramify::tiles

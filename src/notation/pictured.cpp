#include "notation/pictured.hpp"

#include <algorithm>
#include <cstddef>

#include "notation/grid.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

constexpr std::string_view letters_and_digits = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

std::vector<std::string_view> default_rows(const Vocabulary& vocabulary) {
  return split_lines(trim(vocabulary.picture ? *vocabulary.picture : std::string_view()));
}

/// The side of a large square board such as Sudoku's, which people also write as one run of characters. Else 0.
std::size_t side_of_runs(const Vocabulary& vocabulary) {
  const std::vector<std::string_view> rows = default_rows(vocabulary);
  const auto is_full = [&](std::string_view row) { return trim(row).size() == rows.size(); };
  return rows.size() >= 6 && std::ranges::all_of(rows, is_full) ? rows.size() : 0;
}

bool is_run(std::string_view line, std::size_t side) {
  return side > 0 && line.size() == side * side && width_of(line) == line.size() && !has_any(line, " \n/|,");
}

/// `12`, `#12` or `L12.`
bool is_serial_number(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t.:)") + 1);
  const std::size_t digits = line.size() - (line.find_last_not_of("0123456789") + 1);
  const std::string_view before = line.substr(0, line.size() - digits);
  return digits > 0 && digits <= 4 && (before.size() <= 1 || before == "No.");
}

/// A row may hold symbols that the rules do not name, but then it is as wide as its neighbours or is no prose.
bool is_text(const std::vector<std::string_view>& lines, std::size_t at, std::string_view symbols) {
  const std::string_view line = trim(lines[at]);
  const auto width = [&](std::size_t other) { return other < lines.size() ? width_of(trim(lines[other])) : 0; };
  const bool alone = width(at - 1) == 0 && width(at + 1) == 0;
  if (line.empty() || (alone && is_serial_number(line))) return true;
  if (has_only(line, symbols)) return false;
  if ((line.starts_with(';') || line.starts_with("//") || line.starts_with("```")) && !is_one_of(line[0], symbols))
    return true;
  const std::string marks = without_spaces(line);
  const auto foreign = std::ranges::count_if(marks, [&](char mark) { return !is_one_of(mark, symbols); });
  if (2 * foreign < std::ssize(marks)) return false;
  if (looks_like_heading(line) && has_any(line, " :")) return true;
  const bool is_word = looks_like_prose(line) && has_only(line, std::string(letters_and_digits) + "-_()");
  const bool fits = width(at - 1) == width(at) || width(at + 1) == width(at);
  // A title that is as wide as the level below it shares no letter with that level's first row.
  if (fits) {
    const bool is_title =
        is_serial_number(line) ? !has_any(symbols, "0123456789") : is_word && looks_like_heading(line);
    return is_title && width(at - 1) == 0 && !has_any(lines[at + 1], line.substr(line.starts_with('#') ? 1 : 0));
  }
  const bool at_edge = width(at - 1) == 0 || width(at + 1) == 0;
  return lines[at][0] != ' ' && (is_serial_number(line) || (is_word && (at_edge || looks_like_heading(line))));
}

}  // namespace

std::vector<Level> split_levels(std::string_view text, const Vocabulary& vocabulary) {
  const std::vector<std::string_view> usual = default_rows(vocabulary);
  const bool has_gaps = std::ranges::any_of(usual, [](std::string_view row) { return trim(row).empty(); });
  const std::size_t side = side_of_runs(vocabulary);
  const std::vector<std::string_view> lines = split_lines(text);
  const auto is_whole = [&](std::string_view line) {
    return is_run(trim(line), side) || is_packed_picture(line, vocabulary.symbols);
  };
  std::vector<Line> kinds(lines.size(), Line::text);
  for (std::size_t first = 0, end = 0; first < lines.size(); first = end + 1) {
    bool are_whole = true;
    for (end = first; end < lines.size() && !is_text(lines, end, vocabulary.symbols); ++end)
      are_whole = are_whole && is_whole(lines[end]);
    const bool is_divider = end == first + 1 && is_rule(lines[first]) && !has_only(lines[first], vocabulary.symbols);
    for (std::size_t at = first; at < end && !is_divider; ++at)
      kinds[at] = are_whole || usual.size() < 2 ? Line::whole : Line::row;
    if (has_gaps && end < lines.size() && trim(lines[end]).empty()) kinds[end] = Line::beside;
  }
  return gather_levels(lines, kinds);
}

std::string read_level(std::string_view text, const Vocabulary& vocabulary) {
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  const std::size_t side = side_of_runs(vocabulary);
  if (has_only(text, vocabulary.symbols + '\n') && !is_run(trim(text), side)) return std::string(text);
  // Blank lines alone do not part levels here: a board may have a gap.
  const std::vector<Level> levels = split_levels(text, vocabulary);
  const bool is_titled = std::ranges::any_of(levels, [](const Level& level) { return !level.title.empty(); });
  const std::string picture = levels.size() == 1 || is_titled ? only_level(levels, text) : std::string(text);
  const std::string_view line = trim(picture);
  Rows rows;
  for (std::size_t at = 0; is_run(line, side) && at < line.size(); at += side) rows.emplace_back(line.substr(at, side));
  if (!rows.empty()) return join(rows, "\n");
  std::string own = vocabulary.symbols;
  if (vocabulary.takes_any_symbol) own += letters_and_digits;
  if (has_any(line, "\n")) own += '/';
  return join(read_grid(picture, own), "\n");
}

bool has_own_symbols(std::string_view text, const Vocabulary& vocabulary) {
  return vocabulary.takes_any_symbol || has_only(read_level(text, vocabulary), vocabulary.symbols + " \n");
}

std::optional<rules::Point> inner_space(const rules::Board& board) {
  const auto has_cell = [&](rules::Point from, rules::Point step) {
    for (rules::Int far = 1; far < std::max(board.width(), board.height()); ++far) {
      if (board.contains({from.x + (far * step.x), from.y + (far * step.y)})) return true;
    }
    return false;
  };
  for (std::size_t place = 0; place < board.places(); ++place) {
    const rules::Point at = board.point(place);
    if (board.contains(at) || !has_cell(at, {-1, 0}) || !has_cell(at, {1, 0})) continue;
    if (board.height() == 1 || (has_cell(at, {0, -1}) && has_cell(at, {0, 1}))) return at;
  }
  return std::nullopt;
}

}  // namespace ramify::notation

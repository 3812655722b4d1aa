#include "notation/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

/// `[[a, b], [c, d]]` with a line for each row, or `[a][b]` with bars.
std::string without_brackets(std::string text) {
  const std::string_view whole = trim(text);
  if (!has_any(whole.substr(0, 1), "[(") || !has_any(whole, "])")) return text;
  const bool is_nested = has_any(trim(whole.substr(1)).substr(0, 1), "[(");
  std::string plain;
  if (!is_nested && whole.find("][") != nowhere && has_any(whole, "\n")) {
    for (const char c : whole)
      plain += is_one_of(c, "[]") ? std::string(plain.ends_with('|') ? "" : "|") : std::string{c};
    return plain;
  }
  for (const std::string_view piece : split(whole, "[]()")) {
    if (!has_only(piece, " \t\n,")) plain += (has_any(piece, "'\"") ? std::string(piece) : on_one_line(piece)) + '\n';
  }
  return plain;
}

Rows rows_in(std::string_view text, std::string_view own) {
  std::string plain = plain_strokes(text, own);
  if (!has_any(own, "[]()")) plain = without_brackets(std::move(plain));
  const bool barred = !has_any(trim(plain), "\n/") && !has_any(own, "|");
  if (barred || !has_any(own, "/")) std::ranges::replace(plain, barred ? '|' : '/', '\n');
  Rows rows;
  for (const std::string_view row : split_lines(plain)) {
    if (!trim(row).empty() || (!rows.empty() && !barred)) rows.emplace_back(row);
  }
  while (!rows.empty() && trim(rows.back()).empty()) rows.pop_back();
  return rows;
}

/// The number that a label of a row or column counts: 3 for `3` and `c`.
std::optional<std::int64_t> label_number(std::string_view word) {
  if (word.size() == 1 && is_letter(word[0])) return lower_case(word)[0] - 'a' + 1;
  return word.size() <= 3 && has_only(word, "0123456789") ? parse_integer(word) : std::nullopt;
}

/// Whether they count up from 0 or 1, or down to it.
bool count_by_ones(const std::vector<std::string_view>& labels, bool down) {
  const auto first = labels.size() < 2 ? std::nullopt : label_number(down ? labels.back() : labels.front());
  if (!first || *first > 1 || std::ranges::count(labels, "") > 0) return false;
  for (std::size_t at = 0; at < labels.size(); ++at) {
    const std::string_view label = labels[down ? labels.size() - 1 - at : at];
    if (label_number(label) != *first + static_cast<std::int64_t>(at)) return false;
    if (is_letter(label[0]) != is_letter(labels[0][0])) return false;
  }
  return true;
}

std::string_view row_label(std::string_view line) {
  const std::string_view row = trim(line);
  const std::string_view label = row.substr(0, row.find_first_of(" \t|,:"));
  return label_number(label) ? label : std::string_view();
}

/// Blanks out the labels down the left edge, and their copies down the right.
bool drop_row_labels(Rows& rows, std::string_view own) {
  std::vector<std::string_view> labels;
  for (const std::string& row : rows) {
    if (!is_rule(row) || !row_label(row).empty()) labels.push_back(row_label(row));
  }
  const bool count = labels.size() == 1 ? labels[0] == "1" && own.empty()
                                        : count_by_ones(labels, false) || count_by_ones(labels, true);
  if (!count || has_any(labels[0], own)) return false;
  const auto repeats = [](const std::string& row) {
    const auto words = split(row, " \t|");
    return row_label(row).empty() || (words.size() > 1 && words.back() == words.front());
  };
  const bool both_sides = std::ranges::all_of(rows, repeats);
  for (std::string& row : rows) {
    const std::string label(row_label(row));
    if (label.empty()) continue;
    if (both_sides) row.erase(row.rfind(label));
    const std::size_t end = row.find(label) + label.size();
    row.replace(0, end + (has_any(row.substr(end, 1), "\t,:") ? 1 : 0), end, ' ');
  }
  return true;
}

/// Labels that could be squares are labels only if both edges have them, or if a frame sets them off.
void drop_coordinates(Rows& rows, std::string_view own) {
  if (rows.size() < 2) return;
  const bool above = is_column_labels(rows.front());
  const bool below = is_column_labels(rows.back()) && (!above || rows.size() > 2);
  if (above || below) {
    const std::string& labels = below ? rows.back() : rows.front();
    Rows inner(rows.begin() + (labels == rows.front() ? 1 : 0), rows.end() - (below ? 1 : 0));
    const auto in_frame = [](const std::string& row) { return is_rule(row) || has_any(row, "|"); };
    const bool set_off = !has_any(labels, "|") && std::ranges::all_of(inner, in_frame);
    const bool indented = has_any(labels.substr(0, 1), " \t,") && (has_any(trim(labels), " \t,") || !has_any(own, " "));
    const bool with_rows = indented && drop_row_labels(inner, "");
    const bool are_squares = is_one_of(labels[labels.find_last_not_of(" \t|,")], own);
    if (with_rows || set_off || !are_squares) rows = std::move(inner);
    if (with_rows) return;
  }
  drop_row_labels(rows, own);
}

/// A rule at the top or the foot that has another length than the row next to it is no row.
void drop_outer_rules(Rows& rows, std::string_view own) {
  const auto is_stray = [&](const std::string& row, const std::string& next) {
    return is_rule(row) && !has_any(without_spaces(row), own) &&
           width_of(without_spaces(row)) != width_of(without_spaces(next));
  };
  if (rows.size() > 1 && is_stray(rows.back(), rows[rows.size() - 2])) rows.pop_back();
  if (rows.size() > 1 && is_stray(rows[0], rows[1])) rows.erase(rows.begin());
}

/// Other rules count only among rows with bars, since a row of dashes may be a row.
void drop_frame(Rows& rows, std::string_view own) {
  const auto is_stroke = [&](const std::string& row) {
    const bool one_cell = trim(row).starts_with('|') && std::ranges::count(row, '|') == 2;
    return is_rule(row) && (!one_cell || !has_any(row, without_spaces(own)));
  };
  const auto is_barred = [&](const std::string& row) { return has_any(row, "|") || is_stroke(row); };
  if (has_any(own, "|") || !std::ranges::all_of(rows, is_barred) || std::ranges::all_of(rows, is_stroke)) return;
  std::size_t left = nowhere;
  for (const std::string& row : rows) left = std::min(left, row.find_first_not_of(' '));
  std::erase_if(rows, is_stroke);
  const auto is_framed = [&](const std::string& row) {
    return row.find('|') <= left + 1 && trim(row).starts_with('|') && trim(row).substr(1).ends_with('|');
  };
  if (!std::ranges::all_of(rows, is_framed)) return;
  for (std::string& row : rows) row = row.substr(row.find('|') + 1, row.rfind('|') - row.find('|') - 1);
}

Rows cells_between(std::string_view row, std::string_view separators) {
  Rows cells;
  for (std::size_t at = 0, end = 0; at <= row.size(); at = end + 1) {
    end = std::min(row.size(), row.find_first_of(separators, at));
    std::string_view cell = trim(row.substr(at, end - at));
    if (cell.size() > 1 && is_one_of(cell[0], "'\"") && cell.back() == cell[0]) cell = cell.substr(1, cell.size() - 2);
    cells.emplace_back(cell == "None" || cell == "null" ? "" : trim(cell));
  }
  return cells;
}

/// Takes out the margin, and the spaces if the squares are drawn an equal distance apart.
void close_up(Rows& rows) {
  std::optional<std::size_t> first;
  std::size_t margin = nowhere;
  std::size_t pitch = 0;
  for (const std::string& row : rows) {
    for (std::size_t column = 0; const std::string_view mark : characters(row)) {
      if (mark != " ") {
        first = first.value_or(column);
        margin = std::min(margin, column);
        pitch = std::gcd(pitch, std::max(column, *first) - std::min(column, *first));
      }
      ++column;
    }
  }
  for (std::string& row : rows) {
    const std::string wide = std::exchange(row, "");
    const std::vector<std::string_view> marks = characters(wide);
    for (std::size_t column = margin; column < marks.size(); column += std::max<std::size_t>(pitch, 1))
      row += marks[column];
  }
}

}  // namespace

std::string plain_strokes(std::string_view text, std::string_view own) {
  std::string plain;
  for (const std::string_view mark : characters(text)) {
    const bool is_free = mark.size() > 1 && own.find(mark) == nowhere;
    if (is_free && mark == "…") {
      plain += "...";
    } else if (!is_free || mark < "─" || mark > "╿") {
      plain += mark;
    } else if (std::string_view("│┃║").find(mark) != nowhere) {
      plain += '|';
    } else {
      plain += std::string_view("─━═").find(mark) != nowhere ? '-' : '+';
    }
  }
  return plain;
}

bool is_rule(std::string_view line) {
  const std::string plain = plain_strokes(trim(line), "");
  const auto has = [&](std::string_view strokes) { return plain.find(strokes) != nowhere; };
  return has_only(plain, "+-=|: ") && (has("--") || has("==") || has("-+") || has("- +"));
}

bool is_column_labels(std::string_view line) {
  const std::vector<std::string_view> words = split(line, " \t|,");
  return count_by_ones(words.size() == 1 && words[0].size() > 2 ? characters(words[0]) : words, false);
}

std::string_view without_row_label(std::string_view line) { return trim(line).substr(row_label(line).size()); }

std::string bare_row(std::string_view line) {
  std::string row = plain_strokes(without_row_label(line), "");
  std::erase_if(row, [](char mark) { return is_one_of(mark, ",;'\"[]"); });
  return row;
}

bool is_packed_picture(std::string_view line, std::string_view own) {
  if (has_any(line, "/")) return !has_any(own, "/");
  const auto is_row = [](std::string_view row) { return width_of(row) > 1 && trim(row) == row; };
  const std::vector<std::string_view> rows = split(trim(line), "|");
  return !has_any(own, "|") && rows.size() > 1 && !trim(line).starts_with('|') && std::ranges::all_of(rows, is_row) &&
         !is_rule(line);
}

Rows unframe(std::string_view text, std::string_view own) {
  Rows rows = rows_in(text, own);
  drop_coordinates(rows, own);
  drop_frame(rows, own);
  drop_outer_rules(rows, own);
  return rows;
}

std::optional<std::vector<Rows>> cells_of(const Rows& rows, std::string_view own) {
  const bool barred = std::ranges::all_of(rows, [](const std::string& row) { return has_any(row, "|"); });
  std::string separators = barred ? "|" : "\t,;";
  std::erase_if(separators, [&](char separator) { return is_one_of(separator, own); });
  std::vector<Rows> cells;
  bool are_parted = barred && !separators.empty();
  for (const std::string& row : rows) {
    cells.push_back(cells_between(row, separators));
    are_parted = are_parted || split(trim(row), separators).size() > 1;
  }
  return are_parted ? std::optional(std::move(cells)) : std::nullopt;
}

Rows read_grid(std::string_view text, std::string_view own, char blank) {
  Rows rows = unframe(text, own);
  if (const auto cells = cells_of(rows, own)) {
    const auto is_square = [](const std::string& cell) { return width_of(cell) <= 1; };
    if (std::ranges::all_of(*cells, [&](const Rows& row) { return std::ranges::all_of(row, is_square); })) {
      std::ranges::transform(*cells, rows.begin(), [&](Rows row) {
        std::ranges::replace(row, std::string(), std::string{blank});
        return join(row, "");
      });
      return rows;
    }
    // Wider cells are a list of rows, or boxes of several squares.
    if (rows.size() == 1 && std::ranges::none_of(cells->front(), is_square)) return cells->front();
    if (has_any(rows[0], "|") && !has_any(own, "|")) {
      std::ranges::transform(*cells, rows.begin(), [](const Rows& row) { return without_spaces(join(row, "")); });
    }
  }
  const bool has_coordinates =
      !rows.empty() && is_column_labels(split_lines(trim(text)).back()) && !is_column_labels(rows.back());
  if (!has_any(own, " ") || has_coordinates) close_up(rows);
  return rows;
}

Rows respell(const Rows& rows, std::initializer_list<Spelling> alphabet, std::string_view legend,
             std::string_view kept) {
  Rows plain;
  for (const std::string& row : rows) {
    std::string& squares = plain.emplace_back();
    for (const std::string_view mark : characters(row)) {
      const auto* const found = std::ranges::find_if(
          alphabet, [&](const Spelling& spelling) { return spelling.marks.find(mark) != nowhere; });
      if (found != alphabet.end()) {
        if (found->usual != 0) squares += found->usual;
      } else if (mark.size() == 1 && has_any(mark, kept)) {
        squares += mark;
      } else if (mark != "\uFE0F") {  // It only asks for an emoji's coloured form.
        throw InputError(
            fmt::format("row {}, column {} holds {}, but {}", plain.size(), squares.size() + 1, quote(mark), legend));
      }
    }
  }
  return plain;
}

void require_rectangle(const Rows& rows) {
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (rows[row].size() == rows[0].size()) continue;
    throw InputError(
        fmt::format("row {} has {}, but row 1 has {}", row + 1, counted(rows[row].size(), "square"), rows[0].size()));
  }
}

}  // namespace ramify::notation

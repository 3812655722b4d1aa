// A picture as people draw it: in a frame, with bars between its squares, with coordinates along its edges, as a
// spreadsheet's cells or a nested list, or on one line with `/` between its rows.
//
// `own` is always the characters that stand for squares. Those are never taken for any of the above.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::notation {

using Rows = std::vector<std::string>;

inline bool has_any(std::string_view text, std::string_view any) {
  return text.find_first_of(any) != std::string_view::npos;
}
inline bool has_only(std::string_view text, std::string_view all) {
  return text.find_first_not_of(all) == std::string_view::npos;
}

/// With bars, dashes and pluses for the characters that draw boxes, and dots for an ellipsis.
std::string plain_strokes(std::string_view text, std::string_view own);

/// The rows, without rules, coordinates or outer bars. Bars between the squares stay.
Rows unframe(std::string_view text, std::string_view own);

/// Each row's cells, if bars, commas, semicolons or tabs part them. They are trimmed and unquoted, and may be empty.
std::optional<std::vector<Rows>> cells_of(const Rows& rows, std::string_view own);

/// A character for each square; an empty cell is `blank`. Spaces stay, unless one follows every square.
Rows read_grid(std::string_view text, std::string_view own, char blank = ' ');

/// Any of `marks` is read as `usual`. If that is 0, they are skipped.
struct Spelling {
  std::string_view marks;
  char usual;
};

/// The rows in a notation's own alphabet. Throws `InputError` for any other character, with `legend` in the message.
Rows respell(const Rows& rows, std::initializer_list<Spelling> alphabet, std::string_view legend,
             std::string_view kept = "");

/// Throws `InputError` unless all rows are equally long.
void require_rectangle(const Rows& rows);

/// A line of a frame, such as `+---+---+`.
bool is_rule(std::string_view line);
/// `a b c`, `1 2 3` or `0123`.
bool is_column_labels(std::string_view line);
/// The row without the number or letter before it.
std::string_view without_row_label(std::string_view line);
/// The row without its label, brackets and punctuation, and with plain bars.
std::string bare_row(std::string_view line);
/// Whether the line is several rows with `/` or `|` between them.
bool is_packed_picture(std::string_view line, std::string_view own);

}  // namespace ramify::notation

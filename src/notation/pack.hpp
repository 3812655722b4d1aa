// Splits a file into levels and finds their titles. A notation only says what each line is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/list.hpp"

namespace ramify::notation {

/// One position of a file that holds many.
struct Level {
  std::string title;
  std::size_t line = 0;
  std::string text;
  /// On how the file was read.
  std::string note{};  // NOLINT(readability-redundant-member-init): lets callers omit it unwarned
};

enum class Line : std::uint8_t {
  text,    ///< Blank, a title or a remark.
  row,     ///< Rows that touch are one level.
  beside,  ///< Part of a level if it touches one: a frame, coordinates or a faulty row. Otherwise text.
  whole,   ///< A level by itself.
};

/// The levels among the lines. A title is a `Title:` line, or else the text next to the level.
std::vector<Level> gather_levels(std::span<const std::string_view> lines, std::span<const Line> kinds);

/// One a line.
std::vector<Level> split_list(std::string_view text, Index index = Index::set_apart);

/// The same, but rows that touch are one picture, with its frame and its title. Any other line is a position, so
/// that a faulty one is reported.
std::vector<Level> split_pictures(std::string_view text, const std::function<bool(std::string_view)>& is_row,
                                  Index index = Index::set_apart);

/// The one level of a text that was copied from a pack, without its title. A text with none stays as it is.
std::string only_level(const std::vector<Level>& levels, std::string_view text);

/// `title` in `Title: First steps`; empty for a line of another form.
std::string note_key(std::string_view line);

}  // namespace ramify::notation

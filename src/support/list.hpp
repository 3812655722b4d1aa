// Lists as people and spreadsheets write them: an item on each line, or all on one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ramify {

struct ListItem {
  std::size_t line;
  std::string_view text;
};

struct List {
  std::vector<ListItem> items;
  bool had_index = false;  ///< A first column of running numbers was left out, though nothing marked it as such.
};

/// Where running numbers without a point, a bracket or a colon after them are an index.
enum class Index : std::uint8_t {
  never,
  set_apart,            ///< If something else parts the item's own numbers, as in `1 3,5,7`.
  set_apart_or_packed,  ///< Also before a packed item, as in `1 4453`.
};

/// Without blank lines, those that start with `# ` or `comment`, numbering such as `1.`, quotes around an item, or
/// empty cells after it.
List read_list(std::string_view text, Index index, std::string_view comment);

/// The trimmed pieces between the separators, empty ones too. Brackets and quotes that are no separators hold their
/// contents together; none if they do not match. The sign of an exponent, as in `4E+00`, parts nothing.
std::optional<std::vector<std::string_view>> list_pieces(std::string_view text, std::string_view separators);

/// The words of a flat list such as `(1, 3; 5)`: what lies between spaces, punctuation, brackets, quotes and `more`.
std::vector<std::string_view> list_words(std::string_view text, std::string_view more = "");

}  // namespace ramify

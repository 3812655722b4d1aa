#include "support/list.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "support/text.hpp"

namespace ramify {
namespace {

constexpr std::string_view gap_symbols = " \t,;-";

/// Takes the gap from the front of the text, and gives its kind: its punctuation, or else a tab or a space.
char take_gap(std::string_view& text) {
  std::string_view gap = text.substr(0, text.find_first_not_of(gap_symbols));
  if (gap.size() > 1 && gap.ends_with('-')) gap.remove_suffix(1);  // A sign.
  text.remove_prefix(gap.size());
  if (!trim(gap).empty()) return trim(gap)[0];
  return gap.find('\t') == std::string_view::npos ? ' ' : '\t';
}

std::string gaps_in(std::string_view text) {
  std::string kinds;
  while (text.find_first_of(gap_symbols) != std::string_view::npos) {
    text.remove_prefix(text.find_first_of(gap_symbols));
    kinds += take_gap(text);
  }
  return kinds;
}

/// A line as a number, what follows it, and the rest.
struct Numbered {
  std::int64_t number;
  char mark;
  std::string_view rest;

  bool is_marked() const { return is_one_of(mark, ".):"); }
};

std::optional<Numbered> as_numbered(std::string_view line) {
  const std::size_t end = std::min(line.size(), line.find_first_not_of("0123456789"));
  const auto number = parse_integer(line.substr(0, end));
  std::string_view rest = line.substr(end);
  if (!number || *number > 999'999'999 || rest.size() < 2) return std::nullopt;
  if (is_one_of(rest[0], ".):") && is_one_of(rest[1], " \t")) return Numbered{*number, rest[0], trim(rest.substr(1))};
  if (!is_one_of(rest[0], gap_symbols)) return std::nullopt;
  const char gap = take_gap(rest);
  return rest.empty() ? std::nullopt : std::optional(Numbered{*number, gap, rest});
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() > 2 && text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

/// Only running numbers count, so that an item which starts with a number keeps it.
void drop_marked_numbers(std::span<ListItem> items) {
  std::optional<std::int64_t> last;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto line = as_numbered(items[i].text);
    if (!line || !line->is_marked()) continue;
    const auto next = i + 1 < items.size() ? as_numbered(items[i + 1].text) : std::nullopt;
    const bool goes_on = next && next->is_marked() && next->number == line->number + 1;
    if (line->number != 1 && last != line->number - 1 && !goes_on) continue;
    last = line->number;
    items[i].text = line->rest;
  }
}

bool drop_index(std::span<ListItem> items, Index index) {
  if (!items.empty() && !as_numbered(items[0].text)) items = items.subspan(1);  // A title, or the columns' names.
  std::vector<Numbered> lines;
  bool stands_apart = false;
  for (const ListItem& item : items) {
    const auto line = as_numbered(item.text);
    if (!line || line->is_marked()) return false;
    if (lines.empty() ? line->number > 1 : line->number != lines.back().number + 1) return false;
    const std::string gaps = gaps_in(line->rest);
    if (is_one_of(line->mark, gaps)) return false;
    stands_apart = stands_apart || !gaps.empty() || (index == Index::set_apart_or_packed && line->rest.size() > 2);
    lines.push_back(*line);
  }
  if (lines.size() < 2 || !stands_apart) return false;
  for (std::size_t i = 0; i < items.size(); ++i) items[i].text = lines[i].rest;
  return true;
}

}  // namespace

List read_list(std::string_view text, Index index, std::string_view comment) {
  List list;
  std::size_t number = 0;
  for (const std::string_view whole : split_lines(text)) {
    std::string_view line = trim(whole);
    ++number;
    // One comma may be part of the notation, so only a run of empty cells goes.
    const std::size_t end = line.find_last_not_of(",; \t") + 1;
    if (end == 0 || line.size() > end + 1 || line[end - 1] == '"') line = line.substr(0, end);
    if (line.empty() || line == "#" || line.starts_with("# ") || line.starts_with(comment) || line.starts_with("```"))
      continue;
    list.items.push_back({number, line});
  }
  drop_marked_numbers(list.items);
  list.had_index = index != Index::never && drop_index(list.items, index);
  for (ListItem& item : list.items) item.text = unquoted(item.text);
  return list;
}

std::optional<std::vector<std::string_view>> list_pieces(std::string_view text, std::string_view separators) {
  const auto in_exponent = [&](std::size_t at) {
    return at > 1 && is_one_of(text[at], "+-") && is_one_of(text[at - 1], "eE") &&
           is_one_of(text[at - 2], "0123456789");
  };
  std::vector<std::string_view> pieces;
  std::size_t begin = 0;
  std::size_t depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at == text.size() || (depth == 0 && !quoted && is_one_of(text[at], separators) && !in_exponent(at))) {
      pieces.push_back(trim(text.substr(begin, at - begin)));
      begin = at + 1;
    } else if (text[at] == '"' || quoted) {
      quoted = quoted != (text[at] == '"');
    } else if (is_one_of(text[at], "([{")) {
      ++depth;
    } else if (is_one_of(text[at], ")]}") && depth-- == 0) {
      break;
    }
  }
  return depth == 0 && !quoted ? std::optional(std::move(pieces)) : std::nullopt;
}

std::vector<std::string_view> list_words(std::string_view text, std::string_view more) {
  auto words = list_pieces(text, std::string(more) + " \t\n,;()[]{}\"'").value_or(std::vector<std::string_view>{});
  std::erase(words, "");
  return words;
}

}  // namespace ramify

#include "support/list.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "support/text.hpp"

namespace ramify {
namespace {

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
  const std::string_view after = line.substr(end);
  if (!number || *number > 999'999'999 || after.size() < 2) return std::nullopt;
  if (after.starts_with(" - ")) return Numbered{*number, '-', trim(after.substr(3))};
  const bool is_parted = is_one_of(after[0], " \t,;") || (is_one_of(after[0], ".):") && is_one_of(after[1], " \t"));
  return is_parted ? std::optional(Numbered{*number, after[0], trim(after.substr(1))}) : std::nullopt;
}

/// Whether the line's number is unlike a part of its item.
bool stands_apart(const Numbered& line, Index index) {
  const std::size_t separator = line.rest.find_first_of(" \t,;-");
  if (separator == std::string_view::npos) return index == Index::set_apart_or_packed && line.rest.size() > 2;
  return line.rest[separator] != line.mark && !line.rest.substr(separator).starts_with(" - ") &&
         !line.rest.starts_with('-');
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
  for (const ListItem& item : items) {
    const auto line = as_numbered(item.text);
    if (!line || line->is_marked()) return false;
    if (lines.empty() ? line->number > 1 : line->number != lines.back().number + 1) return false;
    lines.push_back(*line);
  }
  if (lines.size() < 2 ||
      std::ranges::none_of(lines, [&](const Numbered& line) { return stands_apart(line, index); })) {
    return false;
  }
  for (std::size_t i = 0; i < items.size(); ++i) items[i].text = lines[i].rest;
  return true;
}

}  // namespace

List read_list(std::string_view text, Index index) {
  List list;
  std::size_t number = 0;
  for (const std::string_view whole : split_lines(text)) {
    std::string_view line = trim(whole);
    ++number;
    // One comma may be part of the notation, so only a run of empty cells goes.
    const std::size_t end = line.find_last_not_of(",; \t") + 1;
    if (end == 0 || line.size() > end + 1 || line[end - 1] == '"') line = line.substr(0, end);
    if (line.empty() || line == "#" || line.starts_with("# ") || line.starts_with("//")) continue;
    list.items.push_back({number, line});
  }
  drop_marked_numbers(list.items);
  list.had_index = index != Index::never && drop_index(list.items, index);
  for (ListItem& item : list.items) item.text = unquoted(item.text);
  return list;
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() > 2 && text.starts_with('"') && text.find('"', 1) == text.size() - 1;
  return quoted ? trim(text.substr(1, text.size() - 2)) : text;
}

}  // namespace ramify

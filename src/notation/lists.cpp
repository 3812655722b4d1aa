#include "notation/lists.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "support/text.hpp"

namespace ramify::notation {

std::vector<Level> split_list(std::string_view text, Index index) {
  const List list = read_list(text, index, "//");
  std::vector<Level> levels;
  levels.reserve(list.items.size());
  for (const auto& [line, item] : list.items) levels.push_back({"", line, std::string(item)});
  if (list.had_index) levels.back().note = "the first column runs on by ones, so it is read as an index and left out";
  return levels;
}

std::vector<Level> split_pictures(std::string_view text, const std::function<bool(std::string_view)>& is_row,
                                  Index index) {
  std::vector<std::string_view> lines = split_lines(text);
  std::vector<Level> levels;
  for (std::size_t first = 0, end = 0; first < lines.size(); first = end + 1) {
    for (end = first; end < lines.size() && !trim(lines[end]).empty() && is_row(lines[end]);) ++end;
    if (end < first + 2) continue;
    Level& picture = levels.emplace_back(Level{"", first + 1, ""});
    if (first > 0 && looks_like_prose(lines[first - 1])) picture.title = trim(std::exchange(lines[first - 1], ""));
    for (std::size_t row = first; row < end; ++row) picture.text.append(std::exchange(lines[row], "")) += '\n';
  }
  for (Level& level : split_list(join({lines.begin(), lines.end()}, "\n"), index)) levels.push_back(std::move(level));
  std::ranges::sort(levels, {}, &Level::line);
  return levels;
}

}  // namespace ramify::notation

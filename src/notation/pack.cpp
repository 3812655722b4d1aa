#include "notation/pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "notation/grid.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::string_view index_note = "the first column runs on by ones, so it is read as an index and left out";

bool is_blank(std::string_view line) { return trim(line).empty(); }

/// Without the sign of a comment.
std::string_view words_of(std::string_view line) {
  line = trim(line);
  if (line.starts_with("# ") || line.starts_with("//")) line.remove_prefix(2);
  return trim(line.substr(std::min(line.size(), line.find_first_not_of("; \t"))));
}

std::string stated_title(Lines lines) {
  const auto line = std::ranges::find(lines, "title", note_key);
  return line == lines.end() ? "" : std::string(trim(line->substr(line->find(':') + 1)));
}

/// The lines of a paragraph that could be a title: no notes, rules or saved solutions.
std::vector<std::string> plain_lines(Lines paragraph) {
  std::vector<std::string> plain;
  for (const std::string_view line : paragraph) {
    const std::string_view words = words_of(line);
    if (lower_case(words).starts_with("solution") && paragraph.size() > 1) break;
    if (words.starts_with("::") || has_only(words, "#-_=*~+` ") || !note_key(line).empty()) continue;
    plain.emplace_back(words);
  }
  return plain;
}

/// A title such as `Lesson: the corner` looks like a note, but has no note's key.
std::string title_with_colon(Lines paragraph) {
  constexpr std::array<std::string_view, 17> keys{
      "author", "best", "collection", "comment", "copyright", "date",   "description", "difficulty", "email",
      "goal",   "http", "moves",      "note",    "set",       "source", "solution",    "title"};
  for (const std::string_view line : paragraph) {
    const std::string key = note_key(line);
    const auto is_known = [&](std::string_view known) { return key.starts_with(known); };
    if (!key.empty() && std::ranges::none_of(keys, is_known)) return std::string(words_of(line));
  }
  return "";
}

/// The text between two levels.
struct Gap {
  Lines lines;

  Lines first_paragraph() const {
    const auto begin = std::ranges::find_if_not(lines, is_blank);
    return {begin, std::find_if(begin, lines.end(), is_blank)};
  }
  Lines last_paragraph() const {
    const auto end = std::ranges::find_if_not(lines | std::views::reverse, is_blank);
    return {std::find_if(end, lines.rend(), is_blank).base(), end.base()};
  }
};

/// Packs put titles above their levels or below, with `Title:` or without. The ends of the file tell which.
void add_titles(const std::vector<Gap>& gaps, std::vector<Level>& levels) {
  const bool stated_below = !stated_title(gaps.back().lines).empty() || stated_title(gaps.front().lines).empty();
  const bool plain_below =
      plain_lines(gaps.front().last_paragraph()).empty() && !plain_lines(gaps.back().first_paragraph()).empty();
  for (std::size_t at = 0; at < levels.size(); ++at) {
    const Lines above = gaps[at].last_paragraph();
    std::string& title = levels[at].title = stated_title(stated_below ? gaps[at + 1].lines : above);
    if (!title.empty()) continue;
    const std::vector<std::string> plain = plain_lines(plain_below ? gaps[at + 1].first_paragraph() : above);
    if (plain.size() > 2) {
      // A longer paragraph is the file's heading and then a title, or a title and then remarks.
      title = at == 0 && !plain_below ? plain.back() : plain.front();
    } else if (!plain.empty()) {
      title = join(plain, " ");
    } else if (at == 0 || above.data() != gaps[at].lines.data()) {
      title = title_with_colon(above);
    }
  }
}

/// Text in a list is a title or a remark only in a comment, or in a paragraph next to a picture.
void find_remarks(Lines lines, std::vector<Line>& kinds) {
  const auto sweep = [&](auto numbers) {
    bool by_picture = false;
    for (const std::size_t at : numbers) {
      if (is_blank(lines[at])) continue;
      const bool is_remark = trim(lines[at]).starts_with(';') ||
                             (by_picture && looks_like_prose(lines[at]) && !is_packed_picture(lines[at], ""));
      if (kinds[at] == Line::whole && is_remark) kinds[at] = Line::text;
      if (kinds[at] != Line::text) by_picture = kinds[at] != Line::whole;
    }
  };
  sweep(std::views::iota(std::size_t{0}, lines.size()) | std::views::reverse);
  for (std::size_t at = 1; at < lines.size(); ++at) {
    const bool below = kinds[at - 1] != Line::whole && !is_blank(lines[at - 1]);
    if (below && kinds[at] == Line::whole && !note_key(lines[at]).empty()) kinds[at] = Line::text;
  }
}

}  // namespace

std::string note_key(std::string_view line) {
  if (!has_any(line, ":")) return "";
  const std::string_view words = words_of(line);
  const std::string key = lower_case(trim(words.substr(0, words.find(':'))));
  return has_only(key, "abcdefghijklmnopqrstuvwxyz- ") ? key : "";
}

std::vector<Level> gather_levels(std::span<const std::string_view> lines, std::span<const Line> kinds) {
  std::vector<Level> levels;
  std::vector<Gap> gaps;
  std::size_t done = 0;
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = std::max(end, begin + 1)) {
    bool is_level = kinds[begin] == Line::whole;
    for (end = begin; end < lines.size() && (kinds[end] == Line::row || kinds[end] == Line::beside); ++end)
      is_level = is_level || kinds[end] == Line::row;
    if (!is_level) continue;
    Level& level = levels.emplace_back(Level{"", begin + 1, end == begin ? std::string(lines[begin]) : ""});
    for (std::size_t row = begin; row < end; ++row) level.text.append(lines[row]) += '\n';
    gaps.push_back({lines.subspan(done, begin - done)});
    done = std::max(end, begin + 1);
  }
  gaps.push_back({lines.subspan(done)});
  add_titles(gaps, levels);
  return levels;
}

std::vector<Level> split_list(std::string_view text, Index index) {
  const List list = read_list(text, index, "//");
  std::vector<Level> levels;
  levels.reserve(list.items.size());
  for (const auto& [line, item] : list.items) levels.push_back({"", line, std::string(item)});
  if (list.had_index) levels.back().note = index_note;
  return levels;
}

std::vector<Level> split_pictures(std::string_view text, const std::function<bool(std::string_view)>& is_row,
                                  Index index) {
  std::vector<std::string_view> lines = split_lines(text);
  std::vector<Line> kinds(lines.size(), Line::text);
  std::string rest;
  for (std::size_t first = 0, end = 0; first < lines.size(); first = end) {
    std::size_t rows = 0;
    for (end = first; end < lines.size() && !is_blank(lines[end]); ++end) {
      if (is_rule(lines[end]) || is_column_labels(lines[end])) continue;
      const bool is_nested = lines[end].find("],") < lines[end].rfind('[') && has_any(lines[end], "[");
      if (is_nested || (!is_row(lines[end]) && !is_row(bare_row(lines[end])))) break;
      ++rows;
    }
    end = std::max(end, first + 1);
    for (std::size_t at = first; at < end; ++at) {
      if (rows > 1) kinds[at] = Line::row;
      rest.append(rows > 1 ? "" : lines[at]) += '\n';
    }
  }
  const List list = read_list(rest, index, "//");
  for (const auto& [line, item] : list.items) {
    lines[line - 1] = item;
    kinds[line - 1] = Line::whole;
  }
  find_remarks(lines, kinds);
  std::vector<Level> levels = gather_levels(lines, kinds);
  if (list.had_index && !levels.empty()) levels.back().note = index_note;
  return levels;
}

std::string only_level(const std::vector<Level>& levels, std::string_view text) {
  if (levels.size() > 1) throw InputError(fmt::format("this holds {} levels; --file takes a pack", levels.size()));
  return levels.empty() ? std::string(text) : levels[0].text;
}

}  // namespace ramify::notation

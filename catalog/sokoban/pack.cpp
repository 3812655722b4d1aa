#include "catalog/sokoban/pack.hpp"

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>
#include <string>
#include <utility>

#include "catalog/sokoban/level.hpp"
#include "support/text.hpp"

namespace ramify::catalog::sokoban {
namespace {

using Lines = std::span<const std::string_view>;

bool has(std::string_view text, std::string_view any) { return text.find_first_of(any) != std::string_view::npos; }
bool only(std::string_view text, std::string_view all) { return text.find_first_not_of(all) == std::string_view::npos; }
bool is_blank(std::string_view line) { return trim(line).empty(); }
std::string_view uncommented(std::string_view line) { return line.substr(0, line.find(';')); }

// Rows.

/// A title such as `#12` ends in a digit, which no row does.
bool is_row(std::string_view line) {
  static const std::string symbols = std::string(square_symbols) + "0123456789|()";
  const std::string_view row = trim(uncommented(line));
  return has(row, "#") && only(row, symbols) && !has(row.substr(row.size() - 1), "0123456789");
}

/// A level on one line, even with a wrong symbol in it.
bool is_packed(std::string_view line) {
  const std::string_view row = trim(uncommented(line));
  return std::ranges::count(row, '|') >= 2 && std::ranges::count(row, '#') >= 3 && !row.starts_with("::");
}

/// Beside a row, these belong to the level too: ornaments, an empty row, and a row with a wrong symbol.
bool may_be_row(std::string_view line) {
  const std::string_view row = trim(uncommented(line));
  if (row == "-" || (has(row, "*$.") && only(row, "*$.-_ \t"))) return true;
  const std::size_t first = row.find_first_not_of("-_ *");
  return first != std::string_view::npos && row[first] == '#' && row.find('#', first + 1) != std::string_view::npos;
}

/// The lines of one level, from `begin` up to `end`.
struct Block {
  std::size_t begin;
  std::size_t end;
};

/// Levels that are each packed on one line need no blank lines between them.
void add_blocks(Lines lines, Block run, std::vector<Block>& blocks) {
  const Lines rows = lines.subspan(run.begin, run.end - run.begin);
  const auto is_whole = [](std::string_view line) { return is_packed(line) && encloses_player(uncommented(line)); };
  if (std::ranges::any_of(rows, is_whole)) {
    for (std::size_t at = run.begin; at < run.end; ++at) blocks.push_back({at, at + 1});
  } else {
    blocks.push_back(run);
  }
}

/// Lines with a player and a box but no walls that can be read are a faulty level, which must not pass for remarks.
void add_unreadable(Lines lines, std::vector<Block>& blocks) {
  std::vector<bool> is_free(lines.size());
  for (std::size_t at = 0; at < lines.size(); ++at) {
    is_free[at] = !is_blank(uncommented(lines[at])) && !has(lines[at], ":") && !looks_like_prose(lines[at]);
  }
  for (const Block& block : blocks) {
    for (std::size_t at = block.begin; at < block.end; ++at) is_free[at] = false;
  }
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end + 1) {
    std::string symbols;
    for (end = begin; end < lines.size() && is_free[end]; ++end) symbols += uncommented(lines[end]);
    if (end >= begin + 3 && has(symbols, "@+") && has(symbols, "$*")) blocks.push_back({begin, end});
  }
  std::ranges::sort(blocks, {}, &Block::begin);
}

std::vector<Block> find_blocks(Lines lines) {
  const auto is_sure = [](std::string_view line) { return is_row(line) || is_packed(line); };
  std::vector<Block> blocks;
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end + 1) {
    for (end = begin; end < lines.size() && (is_sure(lines[end]) || may_be_row(lines[end]));) ++end;
    const Lines run = lines.subspan(begin, end - begin);
    // A lone line of walls is a rule between levels.
    const bool rule = run.size() == 1 && only(trim(run[0]), "#-_ ");
    if (!rule && std::ranges::any_of(run, is_sure)) add_blocks(lines, {begin, end}, blocks);
  }
  add_unreadable(lines, blocks);
  return blocks;
}

// Titles.

std::string_view words_of(std::string_view line) {
  return trim(line.substr(std::min(line.size(), line.find_first_not_of("; \t"))));
}

/// `Title` in `Title: First steps`, in lower case; empty for a line of another form.
std::string key_of(std::string_view line) {
  const std::string_view words = words_of(line);
  const std::string key = lower_case(trim(words.substr(0, words.find(':'))));
  return has(words, ":") && only(key, "abcdefghijklmnopqrstuvwxyz- ") ? key : "";
}

/// Empties the lines from `Comment:` to `Comment-End:`, which may hold anything.
void drop_long_comments(std::vector<std::string_view>& lines) {
  std::size_t opened = lines.size();
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string key = key_of(lines[at]);
    if (key == "comment") opened = at;
    if (key != "comment-end") continue;
    for (; opened <= at; ++opened) lines[opened] = "::";
    opened = lines.size();
  }
}

std::string stated_title(Lines lines) {
  const auto line = std::ranges::find(lines, "title", key_of);
  return line == lines.end() ? "" : std::string(trim(line->substr(line->find(':') + 1)));
}

/// The lines of a paragraph that could be a title: no notes, rules or saved solutions.
std::vector<std::string> plain_lines(Lines paragraph) {
  std::vector<std::string> plain;
  for (const std::string_view line : paragraph) {
    const std::string_view words = words_of(line);
    if (lower_case(words).starts_with("solution") && paragraph.size() > 1) break;
    if (words.starts_with("::") || only(words, "#-_=*~ ") || !key_of(line).empty()) continue;
    plain.emplace_back(words);
  }
  return plain;
}

/// The text between two levels.
struct Gap {
  Lines lines;

  /// The paragraph that touches the level above.
  Lines attached() const { return {lines.begin(), std::ranges::find_if(lines, is_blank)}; }
  Lines first_paragraph() const { return Gap{{std::ranges::find_if_not(lines, is_blank), lines.end()}}.attached(); }
  Lines last_paragraph() const {
    const auto end = std::ranges::find_if_not(lines | std::views::reverse, is_blank);
    return {std::find_if(end, lines.rend(), is_blank).base(), end.base()};
  }
};

/// Packs put titles above their levels or below, with `Title:` or without. The ends of the file tell which.
std::string title_of(const std::vector<Gap>& gaps, std::size_t level) {
  const Gap& above = gaps[level];
  const Gap& below = gaps[level + 1];
  const bool stated_below = !stated_title(gaps.back().lines).empty() || stated_title(gaps.front().lines).empty();
  if (std::string title = stated_title(stated_below ? below.lines : above.last_paragraph()); !title.empty()) {
    return title;
  }
  const bool plain_below = plain_lines(gaps.front().last_paragraph()).empty() &&  //
                           !plain_lines(gaps.back().first_paragraph()).empty();
  const std::vector<std::string> plain = plain_lines(plain_below ? below.first_paragraph() : above.last_paragraph());
  if (plain.size() <= 2) return join(plain, " ");
  // A longer paragraph is the file's heading and then a title, or a title and then remarks.
  return level == 0 && !plain_below ? plain.back() : plain.front();
}

}  // namespace

std::vector<Level> split_pack(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(text);
  drop_long_comments(lines);
  const std::vector<Block> blocks = find_blocks(lines);
  std::vector<Gap> gaps;
  std::size_t done = 0;
  for (const Block& block : blocks) {
    gaps.push_back({Lines(lines).subspan(done, block.begin - done)});
    done = block.end;
  }
  gaps.push_back({Lines(lines).subspan(done)});

  std::vector<Level> levels;
  for (const Block& block : blocks) {
    Level level{title_of(gaps, levels.size()), block.begin + 1, ""};
    for (std::size_t at = block.begin; at < block.end; ++at) level.text.append(uncommented(lines[at])) += '\n';
    levels.push_back(std::move(level));
  }
  return levels;
}

}  // namespace ramify::catalog::sokoban

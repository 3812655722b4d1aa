#include "notation/sokoban/pack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <pugixml.hpp>
#include <span>
#include <string>

#include "notation/grid.hpp"
#include "notation/sokoban/level.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::sokoban {
namespace {

using notation::has_any;
using notation::has_only;
using notation::Level;
using notation::Line;
using Lines = std::span<const std::string_view>;

std::string_view uncommented(std::string_view line) { return line.substr(0, line.find(';')); }

/// A title such as `#12` ends in a digit, which no row does.
bool is_row(std::string_view line, std::string_view symbols) {
  const std::string_view row = trim(uncommented(line));
  return has_any(row, "#") && has_only(row, symbols) && !has_any(row.substr(row.size() - 1), "0123456789");
}

/// A level on one line, even with a wrong symbol in it.
bool is_packed(std::string_view line) {
  const std::string_view row = trim(uncommented(line));
  return std::ranges::count(row, '|') >= 2 && std::ranges::count(row, '#') >= 3 && !row.starts_with("::");
}

/// Beside a row, these belong to the level too: ornaments, coordinates, an empty row, and a row with a wrong symbol.
bool may_be_row(std::string_view line) {
  const std::string_view row = trim(uncommented(line));
  if (row == "-" || (has_any(row, "*$.") && has_only(row, "*$.-_ \t"))) return true;
  if (notation::is_column_labels(row) && has_any(row, " ")) return true;
  const std::size_t first = row.find_first_not_of("-_ *");
  return first != std::string_view::npos && row[first] == '#' && row.find('#', first + 1) != std::string_view::npos;
}

/// Says which of the lines that touch are one level.
void mark_run(Lines run, std::span<Line> kinds) {
  // Levels that are each packed on one line need no blank lines between them.
  const auto is_whole = [](std::string_view line) { return is_packed(line) && encloses_player(uncommented(line)); };
  if (std::ranges::any_of(run, is_whole)) std::ranges::fill(kinds, Line::whole);
  // A lone line of walls is a rule between levels.
  if (run.size() == 1 && has_only(trim(run[0]), "#-_ ")) kinds[0] = Line::text;
  if (std::ranges::count(kinds, Line::beside) == std::ssize(kinds)) std::ranges::fill(kinds, Line::text);
}

/// Lines with a player and a box but no walls that can be read are a faulty level, which must not pass for remarks.
void mark_unreadable(Lines lines, std::span<Line> kinds) {
  const auto is_free = [&](std::size_t at) {
    return kinds[at] == Line::text && !trim(uncommented(lines[at])).empty() && !has_any(lines[at], ":") &&
           !looks_like_prose(lines[at]);
  };
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end + 1) {
    std::string symbols;
    for (end = begin; end < lines.size() && is_free(end); ++end) symbols += uncommented(lines[end]);
    if (end >= begin + 3 && has_any(symbols, "@+") && has_any(symbols, "$*"))
      std::ranges::fill(kinds.subspan(begin, end - begin), Line::row);
  }
}

/// Empties the lines from `Comment:` to `Comment-End:`, which may hold anything.
void drop_long_comments(std::vector<std::string_view>& lines) {
  std::size_t opened = lines.size();
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const std::string key = notation::note_key(lines[at]);
    if (key == "comment") opened = at;
    if (key != "comment-end") continue;
    for (; opened <= at; ++opened) lines[opened] = "::";
    opened = lines.size();
  }
}

/// A collection in XML: `<Level Id="title">` holds an `<L>` for each row.
std::vector<Level> split_collection(std::string_view text) {
  std::size_t line = 1;
  std::size_t counted = 0;
  const auto line_at = [&](std::ptrdiff_t offset) {
    const std::size_t end = std::clamp(static_cast<std::size_t>(offset), counted, text.size());
    line += static_cast<std::size_t>(std::ranges::count(text.substr(counted, end - counted), '\n'));
    counted = end;
    return line;
  };
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (!result) throw InputError(fmt::format("line {} of the XML: {}", line_at(result.offset), result.description()));
  std::vector<Level> levels;
  for (const pugi::xml_node collection : document.document_element().children("LevelCollection")) {
    for (const pugi::xml_node node : collection.children("Level")) {
      Level& level = levels.emplace_back(Level{node.attribute("Id").value(), line_at(node.offset_debug()), ""});
      for (const pugi::xml_node row : node.children("L")) level.text.append(row.child_value()) += '\n';
    }
  }
  return levels;
}

}  // namespace

std::vector<Level> split_pack(std::string_view text, std::string_view own) {
  if (trim(text).starts_with("<?xml") || trim(text).starts_with("<SokobanLevels")) return split_collection(text);
  std::vector<std::string_view> lines = split_lines(text);
  drop_long_comments(lines);
  const std::string symbols = std::string(square_symbols) + std::string(own) + "0123456789|()";
  std::vector<Line> kinds(lines.size(), Line::text);
  for (std::size_t begin = 0, end = 0; begin < lines.size(); begin = end + 1) {
    for (end = begin; end < lines.size(); ++end) {
      const bool is_sure = is_row(lines[end], symbols) || is_packed(lines[end]);
      if (!is_sure && !may_be_row(lines[end])) break;
      kinds[end] = is_sure ? Line::row : Line::beside;
    }
    mark_run(Lines(lines).subspan(begin, end - begin), std::span(kinds).subspan(begin, end - begin));
  }
  mark_unreadable(lines, kinds);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (kinds[at] != Line::text) lines[at] = uncommented(lines[at]);
  }
  return notation::gather_levels(lines, kinds);
}

}  // namespace ramify::sokoban

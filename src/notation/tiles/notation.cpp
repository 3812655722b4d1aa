// Sliding tiles: the forms of a position, the usual goals, and which of them an impossible position can reach.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <span>

#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "notation/tiles/layout.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using tiles::Layout;
using tiles::read_layout;
using Numbers = std::vector<std::size_t>;

constexpr std::array<std::string_view, 3> usual_goals{"last", "first", "spiral"};

/// Clockwise from the top left, with the blank at the end.
Numbers spiral(std::size_t count, std::size_t width) {
  Numbers tiles(count);
  const auto wide = static_cast<std::ptrdiff_t>(width);
  const std::array<std::ptrdiff_t, 4> steps{1, wide, -1, -wide};
  std::array<std::size_t, 2> lengths{width, (count / width) - 1};
  std::ptrdiff_t square = -1;
  for (std::size_t side = 0, tile = 0; tile < count; --lengths.at(side++ % 2)) {
    for (std::size_t i = 0; i < lengths.at(side % 2); ++i)
      tiles[static_cast<std::size_t>(square += steps.at(side % 4))] = ++tile % count;
  }
  return tiles;
}

Numbers usual_goal(std::string_view name, std::size_t count, std::size_t width) {
  if (name == "spiral") return spiral(count, width);
  Numbers tiles;
  for (std::size_t square = 0; square < count; ++square)
    tiles.push_back(name == "last" ? (square + 1) % count : square);
  return tiles;
}

/// On a tray of at least 2 by 2, two positions reach each other exactly when this is the same for both.
std::size_t parity(const Numbers& tiles, std::size_t width) {
  std::size_t sum = 0;
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) sum += tiles[j] > tiles[i] ? 1U : 0U;
    if (tiles[i] == 0) sum += (i / width) + (i % width);
  }
  return sum % 2;
}

Numbers numbers_of(const rules::Value& list) {
  Numbers numbers;
  for (rules::Int at = 0; at < list.size(); ++at) numbers.push_back(static_cast<std::size_t>(list[at].number()));
  return numbers;
}

std::size_t width_in(const rules::Program& program) { return static_cast<std::size_t>(program.board().width()); }

std::vector<std::string> tile_rows(const Numbers& tiles, std::size_t width, std::size_t digits,
                                   std::string_view blank) {
  std::vector<std::string> rows((tiles.size() + width - 1) / width);
  for (std::size_t square = 0; square < tiles.size(); ++square) {
    const std::string tile = tiles[square] == 0 ? std::string(blank) : std::to_string(tiles[square]);
    const std::size_t gap = square % width == 0 ? 0 : 1;
    rows[square / width].append(gap + digits - std::min(digits, tile.size()), ' ') += tile;
  }
  return rows;
}

std::string in_a_line(const Numbers& tiles, std::size_t width) { return join(tile_rows(tiles, width, 1, "0"), " / "); }

std::string as_setting(const Numbers& tiles) { return tile_rows(tiles, tiles.size(), 1, "0")[0]; }

/// From `--set width`, the rows of the start or the target, or else a square.
std::size_t choose_width(const rules::Settings& settings, const Layout& start, const std::optional<Layout>& target) {
  std::size_t width = start.width;
  const auto agree = [&](std::size_t other, std::string_view source) {
    if (width != 0 && other != 0 && other != width)
      throw InputError(
          fmt::format("the tray's rows have {}, but {} makes it {} wide", counted(width, "square"), source, other));
    width = std::max(width, other);
  };
  if (target) agree(target->width, "the target");
  if (settings.contains("width")) {
    const auto given = parse_integer(trim(settings.at("width")));
    if (!given || *given < 1) throw InputError("the width must be 1 or more, not " + quote(settings.at("width")));
    agree(static_cast<std::size_t>(*given), "--set width");
  }
  const std::size_t count = start.tiles.size();
  for (const auto& sides : {start.sides, target ? target->sides : std::nullopt}) {
    if (!sides) continue;
    const auto [one, other] = *sides;
    if (width == 0 && one != other) {
      throw InputError(fmt::format(
          "the size {} by {} does not say which is the width: write / between the rows, or add --set width=N", one,
          other));
    }
    if (width != 0 && width != one && width != other) {
      throw InputError(fmt::format("the tray has rows of {}, but its size is {} by {}", width, one, other));
    }
  }
  if (width == 0) {
    width = static_cast<std::size_t>(std::lround(std::sqrt(count)));
    if (width * width != count)
      throw InputError(
          fmt::format("{} squares make no square tray: write / between the rows, or add --set width=N", count));
  }
  if (count % width != 0) throw InputError(fmt::format("{} squares do not fill rows of {}", count, width));
  return width;
}

bool is_position(std::string_view text) {
  try {
    read_layout(text, "");
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// One past the last line of the longest position that starts at `first`, or 0.
std::size_t position_end(const std::vector<Level>& lines, std::size_t first) {
  constexpr std::size_t most_lines = 20;
  const std::size_t last = std::min(lines.size(), first + most_lines);
  std::string block = lines[first].text;
  std::size_t end = is_position(block) ? first + 1 : 0;
  if (end != 0 && end < last && is_position(lines[end].text)) return end;
  for (std::size_t next = first + 1; next < last; ++next) {
    block += '\n' + lines[next].text;
    if (is_position(block)) end = next + 1;
  }
  return end;
}

bool goes_on(const Level& row, const Level& next) {
  const auto words = [](const Level& line) { return split(line.text, " \t,").size(); };
  return next.line == row.line + 1 && words(next) == words(row) && !looks_like_prose(next.text);
}

/// Benchmark sets put a serial number before each square tray, or its length and more after it.
bool drop_other_columns(std::vector<Level>& lines) {
  const auto first = lines.begin() + (!lines.empty() && looks_like_prose(lines[0].text) ? 1 : 0);
  if (lines.end() - first < 2) return false;
  for (const std::size_t count : {36U, 25U, 16U, 9U}) {
    for (const std::size_t before : {1U, 0U}) {
      const auto tray_of = [&](const Level& line) {
        const std::vector<std::string_view> words = list_words(line.text);
        const bool has_more = words.size() > count && words.size() <= count + 5;
        const auto tray = has_more ? std::span(words).subspan(before, count) : std::span<const std::string_view>();
        return join({tray.begin(), tray.end()}, " ");
      };
      const auto fits = [&](const Level& line) { return is_position(tray_of(line)); };
      const auto is_whole = [](const Level& line) { return is_position(line.text); };
      if (!std::all_of(first, lines.end(), fits) || std::all_of(first, lines.end(), is_whole)) continue;
      std::for_each(first, lines.end(), [&](Level& line) { line.text = tray_of(line); });
      lines.back().note = fmt::format("the tiles are read from columns {} to {}", before + 1, before + count);
      return true;
    }
  }
  return false;
}

/// Each way as l, u, r or d, from `lurd`, `U, L` or `up left`. None for other text.
std::optional<std::string> ways_in(std::string_view moves) {
  std::string ways;
  const std::string lower = lower_case(moves);
  for (const std::string_view word : list_words(lower, "->")) {
    const bool is_name = word == "left" || word == "up" || word == "right" || word == "down";
    if (!is_name && !has_only(word, "lurd")) return std::nullopt;
    ways += is_name ? word.substr(0, 1) : word;
  }
  return ways.empty() ? std::nullopt : std::optional(ways);
}

class Tiles final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    give_position("start", position, settings);
    if (settings.empty()) return;
    Layout start = read_layout(setting(settings, "start"), "the position");
    const bool has_target = settings.contains("target");
    const std::string goal = has_target ? lower_case(trim(settings["target"])) : "last";
    std::optional<Layout> target;
    if (std::ranges::find(usual_goals, goal) == usual_goals.end()) {
      if (goal.find_first_of("0123456789") == std::string::npos) {
        throw InputError(fmt::format("the target is {}, but must be last, first, spiral or a list of tiles{}",
                                     quote(goal), did_you_mean(goal, {usual_goals.begin(), usual_goals.end()})));
      }
      target = read_layout(goal, "the target");
      if (target->tiles.size() != start.tiles.size()) {
        throw InputError(fmt::format("the target has {} squares, but the position has {}", target->tiles.size(),
                                     start.tiles.size()));
      }
    }
    const bool has_width =
        start.width > 0 || start.sides || settings.contains("width") || (target && target->width > 0);
    if (!has_width && start.tiles.size() == file().defaults->board().places()) start.width = width_in(*file().defaults);
    const std::size_t width = choose_width(settings, start, target);
    settings["start"] = as_setting(start.tiles);
    settings["width"] = std::to_string(width);
    if (has_target)
      settings["target"] = as_setting(target ? target->tiles : usual_goal(goal, start.tiles.size(), width));
  }

  /// Lines that are no positions by themselves are taken together, as far as they make one.
  std::vector<Level> read_pack(std::string_view text) const override {
    std::vector<Level> lines = split_list(text);
    std::erase_if(lines, [](const Level& line) { return line.text.starts_with('#') || line.text.starts_with(';'); });
    if (drop_other_columns(lines)) return lines;
    std::vector<Level> levels;
    for (std::size_t first = 0, end = 0; first < lines.size(); first = end) {
      end = std::max(first + 1, position_end(lines, first));
      // The rows above a mistyped one may make a smaller tray.
      while (end > first + 1 && end < lines.size() && goes_on(lines[end - 1], lines[end]) &&
             position_end(lines, end) == 0) {
        ++end;
      }
      Level& level = levels.emplace_back(lines[first]);
      for (std::size_t next = first + 1; next < end; ++next) level.text += '\n' + lines[next].text;
    }
    return levels;
  }

  std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const override {
    const auto ways = ways_in(moves);
    Numbers tiles = numbers_of(program.get(from, "tile"));
    const rules::Board& board = program.board();
    auto blank = static_cast<std::size_t>(std::ranges::find(tiles, 0) - tiles.begin());
    if (!ways || blank == tiles.size() || tiles.size() != board.places()) return std::string(moves);
    constexpr std::array<rules::Point, 4> steps{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
    std::vector<std::string> slid;
    for (const char way : *ways) {
      const rules::Point step = steps.at(std::string_view("lurd").find(way));
      const rules::Point to{board.point(blank).x + step.x, board.point(blank).y + step.y};
      if (!board.contains(to)) {
        throw InputError(fmt::format("move {}, '{}', takes the blank off the tray; a way is the blank's, not a tile's",
                                     slid.size() + 1, way));
      }
      slid.push_back(std::to_string(tiles[board.place(to)]));
      std::swap(tiles[blank], tiles[board.place(to)]);
      blank = board.place(to);
    }
    note("the moves are read as the ways that the blank goes");
    return join(slid, " ");
  }

  bool is_written(const rules::Program& program, const Key& position, std::string_view text) const override {
    return read_layout(text, "the position").tiles == numbers_of(program.get(position, "tile"));
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return in_a_line(numbers_of(program.get(position, "tile")), width_in(program));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    const Numbers tiles = numbers_of(program.get(position, "tile"));
    return tile_rows(tiles, width_in(program), std::to_string(tiles.size() - 1).size(), ".");
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    return {fmt::format("Goal: {}. A move names the tile that slides.",
                        in_a_line(numbers_of(program.constant("target")), width_in(program)))};
  }

  std::string remark(const rules::Program& program, const Key& start) const override {
    const Numbers tiles = numbers_of(program.get(start, "tile"));
    const std::size_t width = width_in(program);
    if (!file().is_usual || width == 1 || width == tiles.size()) return "";
    std::vector<std::string> others;
    for (const std::string_view name : usual_goals) {
      const Numbers goal = usual_goal(name, tiles.size(), width);
      if (parity(goal, width) == parity(tiles, width))
        others.push_back(fmt::format("--set target={} ({})", name, in_a_line(goal, width)));
    }
    return others.empty() ? "No other usual goal can be reached"
                          : "Another usual goal can be reached: " + join(others, " or ");
  }
};

}  // namespace

Shared tiles_notation(RulesFile file) { return std::make_shared<Tiles>(std::move(file)); }

}  // namespace ramify::notation

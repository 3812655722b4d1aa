// Sliding tiles: the forms of a position, the usual goals, and which of them an impossible position can reach.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "catalog/catalog.hpp"
#include "catalog/tiles/notation.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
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
  std::vector<std::string> rows(tiles.size() / width);
  for (std::size_t square = 0; square < tiles.size(); ++square) {
    const std::string tile = tiles[square] == 0 ? std::string(blank) : std::to_string(tiles[square]);
    rows[square / width] += fmt::format("{}{:>{}}", square % width == 0 ? "" : " ", tile, digits);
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

class Tiles final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    if (position && !settings.emplace("start", *position).second)
      throw InputError("the start is given twice: as the position, and with --set");
    const Layout start = read_layout(settings.emplace("start", "867254301").first->second, "the position");
    const std::string goal = lower_case(trim(settings.emplace("target", "last").first->second));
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
    const std::size_t width = choose_width(settings, start, target);
    settings["start"] = as_setting(start.tiles);
    settings["width"] = std::to_string(width);
    settings["target"] = as_setting(target ? target->tiles : usual_goal(goal, start.tiles.size(), width));
  }

  /// Lines that are no positions by themselves are taken together, as far as they make one.
  std::vector<Level> split(std::string_view text) const override {
    const std::vector<Level> lines = Entry::split(text);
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

  bool names(const rules::Program& program, const Key& position, std::string_view text) const override {
    return read_layout(text, "the position").tiles == numbers_of(program.get(position, "tile"));
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return in_a_line(numbers_of(program.get(position, "tile")), width_in(program));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    const Numbers tiles = numbers_of(program.get(position, "tile"));
    return tile_rows(tiles, width_in(program), std::to_string(tiles.size() - 1).size(), ".");
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {fmt::format("Goal: {}. A move names the tile that slides.",
                        in_a_line(numbers_of(program.constant("target")), width_in(program)))};
  }

  PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const override {
    PuzzleAnswer answer = Entry::solve_puzzle(task, meter);
    if (answer.status != Status::unsolvable) return answer;
    const Numbers tiles = numbers_of(task.program->get(task.start, "tile"));
    const std::size_t width = width_in(*task.program);
    if (width == 1 || width == tiles.size()) return answer;
    std::vector<std::string> others;
    for (const std::string_view name : usual_goals) {
      const Numbers goal = usual_goal(name, tiles.size(), width);
      if (parity(goal, width) == parity(tiles, width))
        others.push_back(fmt::format("--set target={} ({})", name, in_a_line(goal, width)));
    }
    answer.reason += others.empty() ? ". No other usual goal can be reached"
                                    : ". Another usual goal can be reached: " + join(others, " or ");
    return answer;
  }
};

}  // namespace

std::shared_ptr<const Entry> tiles_entry() { return std::make_shared<Tiles>(); }

}  // namespace ramify::catalog

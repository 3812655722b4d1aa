#include "notation/sokoban/lurd.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <stdexcept>

#include "notation/sokoban/runs.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::sokoban {
namespace {

constexpr std::string_view walk_letters = "lurd";
constexpr std::string_view push_letters = "LURD";
constexpr std::size_t most_steps = 1 << 20;

}  // namespace

std::string write_lurd(Maze maze, const std::vector<Push>& pushes) {
  const auto steps = maze.steps();
  std::string lurd;
  const auto take = [&](Step step, std::string_view letters) {
    lurd += letters[static_cast<std::size_t>(std::ranges::find(steps, step) - steps.begin())];
    maze.take(step);
  };
  for (const Push& push : pushes) {
    const std::vector<std::size_t> left = maze.walks_to(push.box - push.step);
    if (left[maze.player] == Maze::no_walk) throw std::logic_error("the player cannot walk to a push");
    while (left[maze.player] > 0) {
      take(std::ranges::min(steps, {}, [&](Step step) { return left[maze.player + step]; }), walk_letters);
    }
    take(push.step, push_letters);
  }
  return lurd;
}

bool is_lurd(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto has = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
  return !std::ranges::any_of(std::array{"-", "north", "east", "south", "west"}, has);
}

std::vector<Stride> read_lurd(Maze maze, std::string_view text) {
  std::string packed;
  for (const std::string_view piece : split(text, " \t\n,")) packed += piece;
  const std::string letters = expand_runs(packed, most_steps);
  std::vector<Stride> strides;
  for (const std::string_view letter : characters(letters)) {
    const auto refuse = [&](std::string_view cause) {
      return InputError(fmt::format("move {}, {}, {}", strides.size() + 1, quote(letter), cause));
    };
    const std::size_t direction = walk_letters.find(lower_case(letter));
    if (direction == std::string_view::npos) throw refuse("is none of l, u, r and d");
    const Step step = maze.steps()[direction];
    const Square next = maze.player + step;
    if (!maze.floor[next]) throw refuse("walks into a wall");
    if (maze.boxes[next] && !maze.is_free(next + step)) {
      throw refuse(maze.floor[next + step] ? "pushes a box into another" : "pushes a box into a wall");
    }
    strides.push_back({maze.player, direction, maze.boxes[next]});
    maze.take(step);
  }
  return strides;
}

}  // namespace ramify::sokoban

// Sokoban's level files and `lurd`, and the way from its rules to the C++ model and back.
#include <fmt/core.h>

#include <array>
#include <memory>
#include <utility>

#include "catalog/entry.hpp"
#include "catalog/sokoban/level.hpp"
#include "catalog/sokoban/lurd.hpp"
#include "catalog/sokoban/pack.hpp"
#include "catalog/sokoban/solver.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace sokoban {
namespace {

using rules::CellSet;
using rules::Program;

/// In the order of `Maze::steps`.
constexpr std::array direction_names{"west", "north", "east", "south"};

/// Takes a level with its title and comments, as it was copied from a pack.
std::string picture_of(std::string_view text) {
  const std::vector<Level> levels = split_pack(text);
  if (levels.size() > 1) throw InputError(fmt::format("this holds {} levels; --file takes a pack", levels.size()));
  return read_level(levels.empty() ? text : levels[0].text);
}

bool counts_moves(const Program& program) { return program.constant("metric") == program.constant("moves"); }

std::vector<std::string> rows_of(const Program& program, const Key& position, std::string_view outside) {
  std::vector<std::string> rows;
  for (const std::vector<std::string>& marks : program.show(position).rows) {
    std::string row;
    for (const std::string& mark : marks) row += mark.empty() ? outside : mark;
    rows.push_back(row.substr(0, row.rfind('#') + 1));
  }
  return rows;
}

/// Where walking is free, a position does not hold the player's square. It is then the one that `show` draws.
Maze maze_of(const Program& program, const Key& position) { return Maze(join(rows_of(program, position, " "), "\n")); }

Key position_of(const Program& program, const Maze& maze) {
  const std::vector<std::size_t> walks = maze.walks_to(maze.player);
  const std::size_t longest_free_walk = counts_moves(program) ? 0 : walks.size();
  CellSet boxes;
  CellSet reach;
  for (Square square = 0; square < walks.size(); ++square) {
    if (maze.boxes[square]) boxes.insert(square);
    if (walks[square] <= longest_free_walk) reach.insert(square);
  }
  return program.with(program.with(program.start(), "boxes", boxes), "reach", reach);
}

std::vector<Key> path_of(const Program& program, const Key& start, const std::vector<Push>& pushes) {
  Maze maze = maze_of(program, start);
  std::vector<Key> path{start};
  for (const Stride& stride : read_lurd(maze, write_lurd(maze, pushes))) {
    maze.take(maze.steps()[stride.direction]);
    if (stride.pushes || counts_moves(program)) path.push_back(position_of(program, maze));
  }
  return path;
}

class Sokoban final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    if (position) settings[""] = picture_of(*position);
    if (settings.contains("level")) settings["level"] = picture_of(settings["level"]);
  }

  std::vector<Level> split(std::string_view text) const override { return split_pack(text); }

  std::string labels(const Program& program, const Key& from, std::string_view moves) const override {
    if (!is_lurd(moves)) return std::string(moves);
    const Maze maze = maze_of(program, from);
    const auto name = [&](Square square) { return rules::cell_name(program.board().point(square)); };
    std::vector<std::string> found;
    for (const Stride& stride : read_lurd(maze, moves)) {
      const Step step = maze.steps()[stride.direction];
      if (stride.pushes) {
        found.push_back(name(stride.from + step) + "-" + name(stride.from + (2 * step)));
      } else if (counts_moves(program)) {
        found.emplace_back(direction_names[stride.direction]);
      }
    }
    return join(found, " ");
  }

  bool names(const Program& program, const Key& position, std::string_view text) const override {
    const Maze named(picture_of(text));
    const Maze maze = maze_of(program, position);
    return named.floor == maze.floor && named.targets == maze.targets && position_of(program, named) == position;
  }

  std::string write(const Program& program, const Key& position) const override {
    return join(rows_of(program, position, "-"), "|");
  }

  std::vector<std::string> explain(const Program& program) const override {
    std::vector<std::string> lines{counts_moves(program)
                                       ? "Goal: every box on a target. Every step counts, with a box or without."
                                       : "Goal: every box on a target. Pushes count, and walking is free."};
    if (!program.board().marked("B").empty()) lines.emplace_back("As in .sok files, B was read as a box on a target.");
    return lines;
  }

  std::optional<rules::Setting> transcribe(const Program& program, const std::vector<Key>& path) const override {
    std::vector<Push> pushes;
    for (std::size_t at = 1; at < path.size(); ++at) {
      const CellSet before = program.get(path[at - 1], "boxes").cells();
      const CellSet after = program.get(path[at], "boxes").cells();
      if (before == after) continue;
      const Square box = (before - after).places().front();
      pushes.push_back({box, (after - before).places().front() - box});
    }
    return rules::Setting{"lurd", write_lurd(maze_of(program, path.front()), pushes)};
  }

  PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const override {
    const Program& program = *task.program;
    const Maze maze = maze_of(program, task.start);
    const bool rules_asked_for = !task.hints || task.engine != backend::Engine::automatic;
    const Metric metric = counts_moves(program) ? Metric::moves : Metric::pushes;
    if (rules_asked_for || !can_solve(maze, metric, task.options.algorithm)) return Entry::solve_puzzle(task, meter);
    Plan plan = solve(maze, metric, task.options, meter);
    PuzzleAnswer answer;
    if (plan.status == Status::solved) answer.path = path_of(program, task.start, plan.pushes);
    answer.optimal = plan.optimal;
    answer.at_least = plan.at_least;
    static_cast<Result&>(answer) = std::move(static_cast<Result&>(plan));
    return answer;
  }
};

}  // namespace
}  // namespace sokoban

std::shared_ptr<const Entry> sokoban_entry() { return std::make_shared<sokoban::Sokoban>(); }

}  // namespace ramify::catalog

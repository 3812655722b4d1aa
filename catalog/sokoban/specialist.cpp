// Answers for sokoban.rules from the C++ model.
#include <memory>
#include <utility>
#include <vector>

#include "catalog/sokoban/solver.hpp"
#include "catalog/specialists.hpp"
#include "notation/sokoban/lurd.hpp"
#include "notation/sokoban/position.hpp"

namespace ramify::sokoban {
namespace {

std::vector<Key> path_of(const rules::Program& program, const Key& start, const std::vector<Push>& pushes) {
  Maze maze = maze_of(program, start);
  const bool every_step = counts_moves(program);
  std::vector<Key> path{start};
  for (const Stride& stride : read_lurd(maze, write_lurd(maze, pushes))) {
    maze.take(maze.steps()[stride.direction]);
    if (stride.pushes || every_step) path.push_back(position_of(program, maze));
  }
  return path;
}

Metric metric_of(const Task& task) { return counts_moves(*task.program) ? Metric::moves : Metric::pushes; }

class Specialist final : public Solver {
 public:
  std::optional<detail::Offer> offer(const Task& task) const override {
    const Algorithm algorithm = algorithm_for(metric_of(task), task.options);
    return catalog::offer_of_model(
        task, algorithm,
        algorithm == Algorithm::astar ? "matching boxes to targets bounds what is left"
                                      : "boxes can be pulled from the goal as well as pushed from the start",
        fits(maze_of(*task.program, task.start)) ? "" : "the level is too large for the C++ model");
  }

  PuzzleAnswer solve_as_offered(const Task& task, Meter& meter) const override {
    const Maze maze = maze_of(*task.program, task.start);
    Plan plan = solve(maze, metric_of(task), task.options, meter);
    PuzzleAnswer answer;
    if (plan.status == Status::solved) answer.path = path_of(*task.program, task.start, plan.pushes);
    answer.optimal = plan.optimal;
    answer.at_least = plan.at_least;
    static_cast<Result&>(answer) = std::move(static_cast<Result&>(plan));
    return answer;
  }
};

}  // namespace
}  // namespace ramify::sokoban

std::shared_ptr<const ramify::Solver> ramify::catalog::sokoban_specialist() {
  return std::make_shared<sokoban::Specialist>();
}

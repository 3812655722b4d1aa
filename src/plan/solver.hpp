// What answers a task. This one plans with the general searches; a specialist overrides what it does better.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>

#include "plan/task.hpp"

namespace ramify {

class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  virtual PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const;
  /// Values of the rules' positions. The task and the meter must outlive it.
  virtual std::unique_ptr<detail::GameSolver> solver(const Task& task, Meter& meter, Stats& stats) const;
  /// Default: asks the solver.
  virtual GameAnswer solve_game(const Task& task, const GameQuestion& question, Meter& meter) const;
};

}  // namespace ramify

// What answers a task. This one has the general searches; a specialist adds an offer, which the chooser may take.
#pragma once

#include <memory>
#include <optional>
#include <ramify/game/solver.hpp>
#include <ramify/plan/plan.hpp>

#include "plan/task.hpp"

namespace ramify {

class Solver {
 public:
  Solver() = default;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  virtual ~Solver() = default;

  /// The plan, with all the analysis that a long search would do, and no search. May throw `Stopped`.
  detail::Plan explain(const Task& task, Meter& meter, detail::Aim aim = detail::Aim::solve,
                       bool at_scale = false) const;

  PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const;
  /// Values of the rules' positions. The task and the meter must outlive it.
  std::unique_ptr<detail::GameSolver> solver(const Task& task, Meter& meter, Stats& stats) const;
  /// Default: asks the solver.
  virtual GameAnswer solve_game(const Task& task, const GameQuestion& question, Meter& meter) const;

 protected:
  /// A specialist's offer, which must be quick to make. With `Fit::none`, its reason says why it stands back.
  /// The chooser takes it only if its algorithm is the one asked for, or none is.
  virtual std::optional<detail::Offer> offer(const Task& /*task*/) const { return std::nullopt; }
  /// These answer for a specialist whose offer was taken. The offer's algorithm and reason are the default `stats`.
  virtual PuzzleAnswer solve_as_offered(const Task& task, Meter& meter) const;
  virtual std::unique_ptr<detail::GameSolver> solver_as_offered(const Task& task, Meter& meter) const;
  /// The specialist's stage, if the chooser takes its offer.
  std::optional<detail::Stage> specialist_stage(const Task& task) const;
};

}  // namespace ramify

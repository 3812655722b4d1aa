// What is to be drawn, explored or played.
#pragma once

#include <functional>
#include <memory>
#include <ramify/game/solver.hpp>
#include <string>

#include "chance/rating.hpp"
#include "notation/notation.hpp"
#include "plan/task.hpp"

namespace ramify::proof {
struct Proof;
}

namespace ramify::explore {

struct Subject {
  Task task;
  std::shared_ptr<const notation::Notation> notation;
  /// Games. The arguments must outlive the solver.
  std::function<std::shared_ptr<detail::GameSolver>(const Task&, Meter&, Stats&)> open_solver;
  std::function<PuzzleAnswer(const Task&, Meter&)> solve_puzzle;
  /// With chance, in place of both. It names its algorithm and hints in the result.
  std::function<chance::Oracle(const Task&, Meter&, Result&)> open_oracle = nullptr;
  /// Games: strategies from the start, to be used where they reach in place of the solver.
  std::shared_ptr<const proof::Proof> proof = nullptr;

  const rules::Program& program() const { return *task.program; }
  std::string write(const Key& position) const { return notation->write(program(), position); }
  /// The model's name and its start.
  std::string title() const { return program().name() + ' ' + write(task.start); }
};

}  // namespace ramify::explore

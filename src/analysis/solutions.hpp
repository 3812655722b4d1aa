// Lists all the cheapest solutions of a puzzle.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/distances.hpp"
#include "notation/play.hpp"
#include "plan/task.hpp"

namespace ramify::analysis {

using Solver = std::function<PuzzleAnswer(const Task&, Meter&)>;

class Solutions {
 public:
  /// `first` is the solver's proved optimum for the task. The task and the meter must outlive the object.
  Solutions(const Task& task, const PuzzleAnswer& first, const Solver& solver, Meter& meter);

  /// In decimal. None if free moves make them endless.
  const std::optional<std::string>& count() const { return count_; }
  /// The hints that the list trusts.
  const std::vector<std::string>& assumes() const { return census_.assumes; }

  /// For as long as `take` returns true, in the declared order of their moves. If they are endless, those of
  /// fewer moves come first.
  void list(const std::function<bool(const Play&)>& take) const;

 private:
  Distances find_distances(const PuzzleAnswer& first, const Solver& solver);
  Id id_of(const Key& position) const;
  Play best_moves(const Key& position, std::uint64_t moves_left) const;
  bool list_within(std::uint64_t most_moves, const std::function<bool(const Play&)>& take) const;

  const Task& task_;
  Meter& meter_;
  std::unique_ptr<Space> space_;
  Counts census_;
  Distances distances_;
  std::optional<std::string> count_;
};

}  // namespace ramify::analysis

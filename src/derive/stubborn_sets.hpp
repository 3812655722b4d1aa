// Strong stubborn sets. In each position, take the moves that could meet one unmet part of the goal, those that could
// make them legal, and those that do not commute with them. Some cheapest solution starts with one of these, so moves
// that commute are tried in one order.
#pragma once

#include <cstddef>
#include <vector>

#include "derive/ground_task.hpp"

namespace ramify::derive {

class StubbornSets {
 public:
  /// The task must outlive it.
  explicit StubbornSets(const GroundTask& task);
  static bool suits(const GroundTask& task);

  /// As `Space::expand`, with only the moves of a stubborn set.
  void expand(const Word* keys, std::size_t count, detail::Sink& sink) const;

 private:
  using Moves = std::vector<Word>;  ///< A bit for each.

  struct Requirement {
    rules::Condition condition;
    Moves achievers;
  };
  /// Those with the fewest achievers first.
  using Requirements = std::vector<Requirement>;

  Requirements requirements_of(const Case& wanted, const std::vector<Case>& allowed) const;
  /// The achievers of the first that is unmet. Null if all are met.
  const Moves* needed(const Requirements& requirements, const Word* key) const;

  const GroundTask& task_;
  std::vector<Requirements> goals_;
  std::vector<Requirements> conditions_;  ///< By move.
  std::vector<Moves> interfering_;
};

}  // namespace ramify::derive

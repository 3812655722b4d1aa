// Takes out of a puzzle what cannot change its cheapest solutions, so that its shape shows.
#pragma once

#include <ramify/model/space.hpp>
#include <string>
#include <vector>

#include "derive/ground_task.hpp"

namespace ramify::derive {

struct Simplified {
  /// Without the variables that no move changes or that bear on neither a move nor the goal, without the moves that
  /// then change nothing, and with the costs divided by `factor`. Its keys are the puzzle's, but for those variables.
  GroundTask task;
  Cost factor = 1;
  std::vector<std::string> dropped;  ///< The variables' names.

  /// The puzzle's own positions along a path of the task.
  std::vector<Key> lift(const detail::Space& space, std::vector<Key> path) const;
};

/// The task must have its goals.
Simplified simplify(GroundTask task, const Key& start);

}  // namespace ramify::derive

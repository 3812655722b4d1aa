// What can be proved about a puzzle's `progress` from its rules alone.
#pragma once

#include "rules/model/model.hpp"

namespace ramify::rules {

struct ProgressProof {
  bool rises = false;  ///< With every move, in every position.
  /// Every move adds the same to it and costs the same, and the goal fixes its value. So all solutions
  /// from one start are equally long and equally cheap.
  bool equal_solutions = false;
};

ProgressProof prove_progress(const Model& model);

}  // namespace ramify::rules

// The symmetries that a puzzle's circuit proves. They keep the moves, their costs and the goal, so they keep every
// position's distance from a goal. They need not keep the start.
#pragma once

#include <cstddef>
#include <vector>

#include "ground/automorphisms.hpp"
#include "ground/circuit_task.hpp"

namespace ramify::derive {

/// A fact says that a var has a code. A symmetry permutes the facts, and takes those of one var to those of one var.
struct Symmetries {
  struct Fact {
    std::size_t var;
    std::size_t code;
  };

  std::vector<rules::GroundVariable> vars;
  std::vector<Fact> facts;         ///< By var, and then by every code that its bits can spell.
  std::vector<std::size_t> first;  ///< By var: its fact with code 0.
  std::vector<rules::Permutation> generators;
};

/// With `keeps_hints`, only those that also keep `dead` and `estimate`, which are promised only where play can go.
Symmetries find_symmetries(const rules::Model& model, const rules::CircuitTask& task, bool keeps_hints);

}  // namespace ramify::derive

// A puzzle as one circuit. It serves where operators would be too many: a guard may be any formula, and an effect may
// read any vars. It agrees with the rules in every position that play can reach, and wherever else they do not fault
// and each var has one of its codes.
#pragma once

#include <optional>
#include <ramify/model/space.hpp>
#include <vector>

#include "ground/circuit.hpp"

namespace ramify::rules {

struct CircuitTask {
  /// A number, and the gate that holds where it is the one.
  using Cases = std::vector<std::pair<Int, Gate>>;

  struct Move {
    Gate legal;
    Cases cost;
    std::vector<std::pair<std::size_t, Cases>> changes;  ///< Vars with their new codes.

    friend auto operator<=>(const Move&, const Move&) = default;
  };

  Circuit circuit;
  std::vector<Move> moves;  ///< No two are equal.
  Gate goal = Circuit::never;
  Gate dead = Circuit::never;
  Cases estimate;
};

/// With a start, codes that are out of its reach are left out. None for a game, with chance, for a var of over 256
/// values, and if the work passes its allowance.
std::optional<CircuitTask> find_circuit(const Model& model, const detail::Key* start, Allowance allowance);

}  // namespace ramify::rules

// A designer's figures for rules with chance.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "chance/solver.hpp"

namespace ramify::chance {

/// Counts positions by the sign of the mover's expected score; in a puzzle, as certain, uncertain or hopeless.
struct Census {
  std::uint64_t good = 0;
  std::uint64_t between = 0;
  std::uint64_t bad = 0;
  std::optional<double> hardest;  ///< Puzzles: the greatest expected cost.
  bool finite = true;

  std::uint64_t positions() const { return good + between + bad; }

  void add(const Worth& worth, Side side) {
    if (side != Side::puzzle) {
      std::uint64_t& lesser = would_stall(worth, side) ? bad : between;
      ++(must_advance(worth, side) ? good : lesser);
    } else if (worth.is_certain()) {
      ++good;
      hardest = std::max(hardest.value_or(0), -worth.value);
    } else {
      ++(worth.value > 0 ? between : bad);
    }
  }
};

/// Of all that the solver has solved.
inline Census census_of(const Solver& solver) {
  Census census;
  census.finite = !solver.met_loop();
  Key position(solver.space().words());
  solver.store().for_each([&](const Word* key, const Worth& worth) {
    std::copy_n(key, position.size(), position.begin());
    census.add(worth, side_of(solver.program(), position));
  });
  return census;
}

}  // namespace ramify::chance

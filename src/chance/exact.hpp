// The answer as fractions, where there is no loop and the numbers are small.
#pragma once

#include <optional>
#include <string>

#include "chance/solver.hpp"

namespace ramify::chance {

/// For the mover, as in `Prospect`: "77/80", or "1".
struct Fractions {
  std::string probability;
  std::optional<std::string> expected;
};

/// The solver has been asked about the position.
std::optional<Fractions> exact_prospect(const Solver& solver, const Key& position, Meter& meter);

}  // namespace ramify::chance

// Alpha-beta for games like Connect Four: discs fall down the columns of a rectangle, and a line of them wins.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <ramify/game/solver.hpp>

#include "games/placement.hpp"

namespace ramify::games::gravity {

struct Rack {
  int width;
  int height;
  int run;

  bool fits() const;
};

/// If that is the placement game, and it fits.
std::optional<Rack> rack_of(const Placement& game);

/// The mover's discs in a position of the rules, and then the other player's.
using ReadDiscs = std::function<std::array<rules::CellSet, 2>(const detail::Key&)>;

/// The rack must fit, and the meter must outlive the solver.
std::unique_ptr<detail::GameSolver> rack_solver(const Rack& rack, ReadDiscs read, bool weak, detail::Meter& meter);

}  // namespace ramify::games::gravity

// Who wins a placement game whose winning sets are paths.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>

#include "games/placement.hpp"

namespace ramify::games {

/// Whether every path of one player cuts all the other's, in the positions in reach of the start. Then connecting is
/// no race. Throws `TooHard` if there are too many paths to tell.
bool paths_cross(const Placement& game, const detail::Key& start, rules::Allowance allowance);

/// The paths must cross, and no cell may need support. The game and the meter must outlive it.
std::unique_ptr<detail::GameSolver> connection_solver(const Placement& game, detail::Meter& meter);

}  // namespace ramify::games

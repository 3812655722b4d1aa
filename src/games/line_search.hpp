// Alpha-beta for a placement game whose winning sets are listed, and in which any empty cell may be taken.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>

#include "games/placement.hpp"

namespace ramify::games {

/// The turns of the rectangle that keep both players' winning sets. The identity is first.
std::vector<unsigned> turns_of(const Placement& game);

/// No winning set may be empty. The game and the meter must outlive it.
std::unique_ptr<detail::GameSolver> line_solver(const Placement& game, bool weak, detail::Meter& meter);

}  // namespace ramify::games

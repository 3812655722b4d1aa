// Alpha-beta for Strings and Coins.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>
#include <ramify/kernel/search_state.hpp>

#include "games/running_score.hpp"

namespace ramify::games {

/// Null unless the start has at most 64 strings, each tied to at most two coins. The meter must outlive it.
std::unique_ptr<detail::GameSolver> string_solver(const StringsAndCoins& game, const detail::Points& points,
                                                  const detail::Key& start, detail::Meter& meter);

}  // namespace ramify::games

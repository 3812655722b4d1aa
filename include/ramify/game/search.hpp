// Chooses a search for a game.
#pragma once

#include <memory>
#include <ramify/game/minimax.hpp>
#include <ramify/game/retrograde.hpp>
#include <stdexcept>
#include <string>

namespace ramify::detail {

/// An oracle for the positions in reach of the start. The space and the meter must outlive it.
/// Names the algorithm in `stats` before any work that may throw `Stopped`.
inline std::unique_ptr<Oracle> search_game(const Space& space, const Options& options, Meter& meter, Stats& stats) {
  stats.algorithm = options.algorithm;
  if (options.algorithm == Algorithm::automatic) {
    const bool ends = space.traits().has_progress;
    stats.algorithm = ends ? Algorithm::minimax : Algorithm::retrograde;
    stats.why = ends ? "the game has progress, so it always ends" : "without progress, play may go round in circles";
  }
  if (stats.algorithm == Algorithm::minimax) return std::make_unique<Minimax>(space, meter);
  if (stats.algorithm == Algorithm::retrograde) return std::make_unique<Retrograde>(space, meter);
  throw std::invalid_argument(std::string(name_of(stats.algorithm)) + " cannot solve this game");
}

}  // namespace ramify::detail

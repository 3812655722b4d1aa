// The names of a game's two players.
#pragma once

#include <ramify/kernel/move.hpp>
#include <string>

namespace ramify {

inline std::string player_name(int player) { return player == 0 ? "A" : "B"; }

/// The player who gains by a score that is not 0 and is the mover's.
inline int winner_of(Score score, int mover) { return score > 0 ? mover : 1 - mover; }

/// "A", "B" or "draw".
inline std::string winner_name(Score score, int mover) {
  return score == 0 ? "draw" : player_name(winner_of(score, mover));
}

}  // namespace ramify

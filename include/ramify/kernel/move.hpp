// What a model says about a move and about the end of a game.
// Every header in kernel/ is freestanding: compiled rules include it, and standard headers would
// triple their compile time.
#pragma once

namespace ramify {

using Cost = __INT64_TYPE__;
using Score = __INT64_TYPE__;

/// The optional second argument of `emit`.
struct Move {
  const char* label = "";  ///< Must outlive the search's result.
  Cost cost = 1;           ///< Puzzles: 0 or more.
  bool again = false;      ///< Games: the same player moves next.
  Score prefer = 0;        ///< Larger is tried sooner, by searches that may choose their order.
};

/// A game's state of play, for the player to move.
struct Outcome {
  bool over = false;
  Score score = 0;
};

inline constexpr Outcome ongoing{};
inline constexpr Outcome win{true, 1};
inline constexpr Outcome loss{true, -1};
inline constexpr Outcome draw{true, 0};

/// The end of a scored game, with the mover's margin.
constexpr Outcome margin(Score score) { return {true, score}; }

/// What a game may promise of a position: perfect play gives the mover a score in [low, high].
struct Bounds {
  Score low;
  Score high;
};

}  // namespace ramify

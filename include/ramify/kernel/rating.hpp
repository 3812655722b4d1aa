// One ordered scale for what a position is worth to its mover, so that alpha-beta compares plain numbers.
//
// In a scored game a rating is the margin. In any other game:
//
//   loss_in(0) < loss_in(1) < ... < -1 < 0, a draw < 1 < ... < win_in(1) < win_in(0)
//
// No position is rated 1 or -1. As bounds they say "a win" and "a loss", however far off.
#pragma once

#include <ramify/kernel/move.hpp>

namespace ramify {

constexpr Score win_in(Score plies) { return (Score{1} << 30) - plies; }
constexpr Score loss_in(Score plies) { return -win_in(plies); }

/// One or more plies of play, as a game's `leaps` gives them.
struct MacroMove {
  unsigned plies = 1;
  bool again = false;  ///< The same player is to move after them.
  Score prefer = 0;    ///< Larger is tried sooner.
  Cost kind = 0;       ///< For rules files: see `MoveOrder`.
};
using Leap = MacroMove;  ///< Its name in version 0.1.0.

namespace detail {

inline constexpr Score unbounded = __INT64_MAX__;
/// Ratings beyond this count plies, so no play may be longer.
inline constexpr Score most_plies = win_in(0) / 2;

constexpr Score larger(Score a, Score b) { return a > b ? a : b; }
constexpr Score smaller(Score a, Score b) { return a < b ? a : b; }
constexpr Bounds negated(Bounds bounds) { return {-bounds.high, -bounds.low}; }
constexpr Bounds intersect(Bounds a, Bounds b) { return {larger(a.low, b.low), smaller(a.high, b.high)}; }

/// The same end, `plies` further off. It keeps the order of ratings, and `-plies` undoes it.
constexpr Score delayed(Score rating, Score plies) {
  return rating - (rating > most_plies ? plies : 0) + (rating < -most_plies ? plies : 0);
}
constexpr Bounds delayed(Bounds bounds, Score plies) {
  return {delayed(bounds.low, plies), delayed(bounds.high, plies)};
}

/// Bounds on a margin that is larger by `points`. One that would overflow is given up.
constexpr Bounds increased(Bounds bounds, Score points) {
  const auto raised = [](Score low, Score by) {
    Score sum = 0;
    return low == -unbounded || __builtin_add_overflow(low, by, &sum) ? -unbounded : larger(sum, -unbounded);
  };
  return {raised(bounds.low, points), -raised(-bounds.high, -points)};
}

/// What is known of every position.
constexpr Bounds any_rating(bool scored) {
  return scored ? Bounds{-unbounded, unbounded} : Bounds{loss_in(0), win_in(0)};
}

/// The rating of a game that has just ended.
constexpr Bounds final_rating(Score score, bool scored) {
  if (!scored && score != 0) score = score > 0 ? win_in(0) : loss_in(0);
  return {score, score};
}

/// Bounds on a score as bounds on a rating.
constexpr Bounds as_ratings(Bounds scores, bool scored) {
  if (scored) return {larger(scores.low, -unbounded), larger(scores.high, -unbounded)};
  return {scores.low < 0 ? loss_in(0) : smaller(scores.low, 1), scores.high > 0 ? win_in(0) : larger(scores.high, -1)};
}

/// Whether `known` is exact, or puts the rating at or beyond an end of `window`.
constexpr bool settles(Bounds known, Bounds window) {
  return larger(known.low, window.low) >= smaller(known.high, window.high);
}

}  // namespace detail
}  // namespace ramify

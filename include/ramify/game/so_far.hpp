// What a search that was stopped has proved, in words.
#pragma once

#include <ramify/game/solver.hpp>
#include <string>

namespace ramify::detail {

/// "a win in 9 plies". A bound without a distance is just "a win".
inline std::string rating_text(Score rating, bool scored) {
  if (scored) return "a margin of " + std::to_string(rating);
  if (rating == 0) return "a draw";
  const Score plies = win_in(0) - (rating > 0 ? rating : -rating);
  const std::string when = plies > most_plies ? "" : " in " + std::to_string(plies) + (plies == 1 ? " ply" : " plies");
  return (rating > 0 ? "a win" : "a loss") + when;
}

/// Describes the solver in a stopped result, and adds the bounds that are known of `position` to its reason.
inline void add_bounds_so_far(Result& result, GameSolver& solver, const Key& position, bool scored) {
  const Bounds any = any_rating(scored);
  const Bounds known = intersect(any, solver.glance(position, glance_seconds));
  std::string text;
  if (known.low == known.high) {
    text = rating_text(known.low, scored);
  } else {
    if (known.low > any.low) text = "at worst " + rating_text(known.low, scored);
    if (known.high < any.high) text += (text.empty() ? "at best " : " and at best ") + rating_text(known.high, scored);
  }
  if (!text.empty()) result.reason += "; the player to move has " + text;
  solver.describe(result);
}

}  // namespace ramify::detail

#include "rules/analyse/sample.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace ramify::rules {
namespace {

/// Round a loop, the quickest win that is not ruled out would recede for ever.
constexpr Score horizon = 16;

Bounds best_of_moves(const std::vector<detail::Arc>& arcs, const std::vector<Bounds>& ratings, bool scored) {
  Bounds best{-INT64_MAX, -INT64_MAX};
  for (const detail::Arc& arc : arcs) {
    const Bounds move = rating_of_move(arc, ratings, scored);
    best = {std::max(best.low, move.low), std::max(best.high, move.high)};
  }
  if (scored || best.low == best.high) return best;
  return {best.low < 0 ? std::min(best.low, loss_in(horizon)) : best.low,
          best.high > 0 ? std::max(best.high, win_in(horizon)) : best.high};
}

}  // namespace

Bounds rating_of_move(const detail::Arc& arc, const std::vector<Bounds>& ratings, bool scored) {
  return detail::delayed(arc.again ? ratings[arc.to] : detail::negated(ratings[arc.to]), scored ? 0 : 1);
}

std::vector<Bounds> proved_ratings(const Sample& sample, const std::vector<detail::Facts>& facts, bool scored,
                                   bool complete) {
  const auto into = sample.reversed();
  std::vector<Bounds> ratings(sample.size(), detail::any_rating(scored));
  std::set<std::size_t> open;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    if (sample[at].expanded || facts[at].over) open.insert(at);
  }
  while (!open.empty()) {
    const std::size_t at = open.extract(std::prev(open.end())).value();
    const Bounds best = sample[at].arcs.empty() ? detail::final_rating(facts[at].score, scored)
                                                : best_of_moves(sample[at].arcs, ratings, scored);
    if (best.low == ratings[at].low && best.high == ratings[at].high) continue;
    ratings[at] = best;
    for (const detail::Arc& arc : into[at]) open.insert(arc.to);
  }
  if (!complete || scored) return ratings;
  // What neither side can force does not happen.
  for (Bounds& rating : ratings)
    rating.low = rating.high = rating.low > 0 ? rating.low : std::min<Score>(rating.high, 0);
  return ratings;
}

}  // namespace ramify::rules

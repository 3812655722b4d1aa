// A part of a game's graph of positions, and what that part proves about the whole.
#pragma once

#include <ramify/kernel/rating.hpp>
#include <ramify/model/space.hpp>
#include <ramify/puzzle/graph.hpp>
#include <vector>

namespace ramify::rules {

using Sample = detail::Graph<detail::Key>;

/// For each position, bounds on its rating: see kernel/rating.hpp. They meet if the sample is `complete`.
std::vector<Bounds> proved_ratings(const Sample& sample, const std::vector<detail::Facts>& facts, bool scored,
                                   bool complete);
/// For the player who makes it.
Bounds rating_of_move(const detail::Arc& arc, const std::vector<Bounds>& ratings, bool scored);

}  // namespace ramify::rules

// A part of a game's graph of positions, and what that part proves about the whole.
#pragma once

#include <ramify/model/space.hpp>
#include <ramify/puzzle/graph.hpp>
#include <vector>

namespace ramify::rules {

using Sample = detail::Graph<detail::Key>;

/// For each position, bounds on its score. They meet if the sample is `complete`.
std::vector<Bounds> proved_scores(const Sample& sample, const std::vector<detail::Facts>& facts, bool scored,
                                  bool complete);

}  // namespace ramify::rules

// A part of a model's graph of positions, and what that part proves about the whole.
#pragma once

#include <cstddef>
#include <optional>
#include <ramify/model/space.hpp>
#include <vector>

namespace ramify::rules {

struct Sampled {
  struct Link {
    std::size_t to;
    Cost cost;
    bool again;
  };

  detail::Key key;
  detail::Facts facts{};
  bool expanded = false;
  std::vector<Link> links;
};

using Sample = std::vector<Sampled>;

/// For each position, the cost of the cheapest way to a goal within the sample. The true one is no more.
std::vector<std::optional<Cost>> costs_to_goal(const Sample& sample);

/// For each position of a game, bounds on its score. They meet if the sample is `complete`.
std::vector<Bounds> proved_scores(const Sample& sample, bool scored, bool complete);

}  // namespace ramify::rules

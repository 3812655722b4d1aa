#include "rules/analyse/sample.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace ramify::rules {
namespace {

/// For each position, the links into it, turned round.
std::vector<std::vector<Sampled::Link>> reversed_links(const Sample& sample) {
  std::vector<std::vector<Sampled::Link>> into(sample.size());
  for (std::size_t from = 0; from < sample.size(); ++from) {
    for (const Sampled::Link& link : sample[from].links) into[link.to].push_back({from, link.cost, link.again});
  }
  return into;
}

Bounds best_of_moves(const Sampled& position, const std::vector<Bounds>& scores) {
  if (position.links.empty()) return {position.facts.score, position.facts.score};
  Bounds best{-INT64_MAX, -INT64_MAX};
  for (const Sampled::Link& link : position.links) {
    const Bounds after = scores[link.to];
    best = {std::max(best.low, link.again ? after.low : -after.high),
            std::max(best.high, link.again ? after.high : -after.low)};
  }
  return best;
}

}  // namespace

std::vector<std::optional<Cost>> costs_to_goal(const Sample& sample) {
  const auto into = reversed_links(sample);
  std::vector<std::optional<Cost>> costs(sample.size());
  std::set<std::pair<Cost, std::size_t>> open;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    if (sample[at].facts.over) open.emplace(0, at);
  }
  while (!open.empty()) {
    const auto [cost, at] = open.extract(open.begin()).value();
    if (costs[at]) continue;
    costs[at] = cost;
    for (const Sampled::Link& link : into[at]) {
      if (!costs[link.to]) open.emplace(cost + std::min(link.cost, INT64_MAX - cost), link.to);
    }
  }
  return costs;
}

std::vector<Bounds> proved_scores(const Sample& sample, bool scored, bool complete) {
  const auto into = reversed_links(sample);
  const Score most = scored ? INT64_MAX : 1;
  std::vector<Bounds> scores(sample.size(), {-most, most});
  std::set<std::size_t> open;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    if (sample[at].expanded) open.insert(at);
  }
  while (!open.empty()) {
    const std::size_t at = open.extract(std::prev(open.end())).value();
    const Bounds best = best_of_moves(sample[at], scores);
    if (best.low == scores[at].low && best.high == scores[at].high) continue;
    scores[at] = best;
    for (const Sampled::Link& link : into[at]) open.insert(link.to);
  }
  for (Bounds& score : scores) {
    if (complete && !scored && score.low < score.high) score = {0, 0};  // Neither side can force an end that wins.
  }
  return scores;
}

}  // namespace ramify::rules

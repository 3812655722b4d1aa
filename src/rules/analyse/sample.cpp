#include "rules/analyse/sample.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

namespace ramify::rules {
namespace {

Bounds best_of_moves(const std::vector<detail::Arc>& arcs, const std::vector<Bounds>& scores) {
  Bounds best{-INT64_MAX, -INT64_MAX};
  for (const detail::Arc& arc : arcs) {
    const Bounds after = scores[arc.to];
    best = {std::max(best.low, arc.again ? after.low : -after.high),
            std::max(best.high, arc.again ? after.high : -after.low)};
  }
  return best;
}

}  // namespace

std::vector<Bounds> proved_scores(const Sample& sample, const std::vector<detail::Facts>& facts, bool scored,
                                  bool complete) {
  const auto into = sample.reversed();
  const Score most = scored ? INT64_MAX : 1;
  std::vector<Bounds> scores(sample.size(), {-most, most});
  std::set<std::size_t> open;
  for (std::size_t at = 0; at < sample.size(); ++at) {
    if (sample[at].expanded) open.insert(at);
  }
  while (!open.empty()) {
    const std::size_t at = open.extract(std::prev(open.end())).value();
    const Bounds best =
        sample[at].arcs.empty() ? Bounds{facts[at].score, facts[at].score} : best_of_moves(sample[at].arcs, scores);
    if (best.low == scores[at].low && best.high == scores[at].high) continue;
    scores[at] = best;
    for (const detail::Arc& arc : into[at]) open.insert(arc.to);
  }
  for (Bounds& score : scores) {
    if (complete && !scored && score.low < score.high) score = {0, 0};  // Neither side can force an end that wins.
  }
  return scores;
}

}  // namespace ramify::rules

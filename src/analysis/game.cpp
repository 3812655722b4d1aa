// A game's findings, from the value of every position.
#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "analysis/gauge.hpp"
#include "analysis/plays.hpp"
#include "analysis/survey.hpp"

namespace ramify::analysis {
namespace {

struct alignas(64) GameTally {
  GameTally(Meter& meter, std::size_t words) : won(meter, words), lost(meter, words) {}

  Gauge won;
  Gauge lost;
  GameFindings counts;
};

void count_batch(const Space& space, const detail::Values& values, SuccessorBatch& batch, GameTally& tally) {
  for (std::size_t parent = 0; parent < batch.size(); ++parent) {
    const Word* key = batch.key(parent);
    const std::uint64_t weight = space.weigh(key, 1);
    const Value value = values[static_cast<Id>(batch.place(parent))];
    const Score measure = space.traits().scored ? std::abs(value.score) : static_cast<Score>(value.plies);
    if (value.score != 0) (value.score > 0 ? tally.won : tally.lost).add(measure, key, weight);
    const std::size_t moves = batch.children().end_of(parent) - batch.children().begin_of(parent);
    tally.counts.moves += weight * moves;
    tally.counts.most_moves = std::max(tally.counts.most_moves, moves);
    if (moves > 0) continue;
    tally.counts.ends += weight;
    if (!space.facts(key, detail::ask_ending).over) tally.counts.stuck += weight;
  }
}

GameTally count_all(const Space& space, const StateIndex& index, const detail::Values& values, Meter& meter) {
  meter.set_activity("counting values");
  std::deque<GameTally> tallies;
  while (tallies.size() < meter.threads()) tallies.emplace_back(meter, space.words());
  Scanner(space, meter).scan(keys_of(index), [&](SuccessorBatch& batch) {
    count_batch(space, values, batch, tallies[batch.thread()]);
  });
  GameTally sum(meter, space.words());
  for (const GameTally& tally : tallies) {
    sum.won.add(tally.won);
    sum.lost.add(tally.lost);
    sum.counts.moves += tally.counts.moves;
    sum.counts.most_moves = std::max(sum.counts.most_moves, tally.counts.most_moves);
    sum.counts.ends += tally.counts.ends;
    sum.counts.stuck += tally.counts.stuck;
  }
  return sum;
}

}  // namespace

void survey_game(const Space& space, const Layers& layers, Meter& meter, Findings& findings) {
  const StateIndex index(meter, space.words(), layers.keys());
  const detail::Values values(space, index, meter);
  const auto value_of = [&](const Key& key) {
    const Id id = index.find(key.data());
    if (id == StateIndex::absent)
      throw std::invalid_argument("the symmetry is false: a position was folded out of reach");
    return values[id];
  };
  const GameTally tally = count_all(space, index, values, meter);
  GameFindings game = tally.counts;
  game.value = value_of(space.folded(space.start()));
  game.won = tally.won.histogram();
  game.lost = tally.lost.histogram();
  game.wins = total_of(game.won);
  game.losses = total_of(game.lost);
  game.draws = findings.positions - game.wins - game.losses;
  game.longest_wins = layers.paths_to(tally.won.examples());
  if (std::optional<PathCounts> counts = count_plays(space, index, meter)) {
    findings.finite = true;
    game.tree_nodes = std::move(counts->all);
    game.plays = std::move(counts->complete);
  }
  if (findings.positions <= Sketch::most_positions) findings.sketch = sketch_of(space, meter, value_of);
  findings.game = std::move(game);
}

}  // namespace ramify::analysis

// Retrograde analysis: lists every position in reach, then spreads values backward from the ends of the game.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <ramify/game/backward.hpp>
#include <ramify/game/sides.hpp>
#include <ramify/game/solver.hpp>
#include <ramify/game/state_index.hpp>
#include <ramify/game/unseen.hpp>
#include <ramify/puzzle/sweep.hpp>
#include <stdexcept>

namespace ramify::detail {

/// What a model may know of its keys. It saves time and memory, and changes no value.
struct KeyShape {
  std::optional<BitWeights> ranks;
  std::optional<Sides> sides;  ///< Only a guess: it is checked in every position, and dropped if it fails.
  std::function<bool()> proves_sides = nullptr;  ///< If it returns true, that check is left out.
};

/// The canonical keys of the positions in reach of the start, layer after layer.
inline Buffer<Word> list_positions(const Space& space, Meter& meter, const std::optional<BitWeights>& ranks = {}) {
  meter.set_activity("listing positions");
  Buffer<Word> keys(meter);
  Unseen unseen(space, meter);
  Sweep sweep(unseen, meter, 0);
  do {
    if (sweep.depth() > meter.depth_limit()) throw Stopped(Limit::depth);
    keys.append(sweep.keys(), sweep.size() * space.words());
    if (ranks) unseen.consider(*ranks, std::min(keys.size(), meter.free_bytes() / 4096) * 256);
  } while (sweep.advance());
  return keys;
}

/// Also takes a puzzle, whose values are described at `no_solution`.
class Retrograde final : public GameSolver {
 public:
  Retrograde(const Space& space, Meter& meter, const KeyShape& shape = {})
      : space_(space),
        sides_(shape.sides),
        index_(meter, space.words(), list(meter, shape), shape.ranks),
        values_(sides_ ? Values(OneSided(space, *sides_, false), index_, meter) : Values(space, index_, meter)) {}

  bool has_distances() const override { return !space_.traits().scored; }

  void describe(Result& result) const override {
    result.stats.algorithm = Algorithm::retrograde;
    if (space_.traits().folds) assume(result, "symmetry");
  }

  Value value(const Key& position) override {
    const Id id = index_.find(space_.folded(sides_ ? sides_->with_a_to_move(position) : position).data());
    if (id == StateIndex::absent)
      throw std::invalid_argument("the symmetry is false: a position was folded out of reach");
    return values_[id];
  }

  const StateIndex& index() const { return index_; }
  const StateIndex& atlas() const { return index_; }
  const Values& values() const { return values_; }
  /// Whether the index holds only positions with A to move, which stand for B's as well.
  bool is_one_sided() const { return sides_.has_value(); }

 private:
  Buffer<Word> list(Meter& meter, const KeyShape& shape) {
    try {
      if (sides_ && sides_meet(space_, *sides_, meter)) {
        const bool is_proved = shape.proves_sides && shape.proves_sides();
        return list_positions(OneSided(space_, *sides_, !is_proved), meter, shape.ranks);
      }
    } catch (const std::logic_error&) {  // NOLINT(bugprone-empty-catch): the whole game is listed instead
      // The sides differ, or a swapped position broke the rules. If a real one does, it will do so again.
    }
    sides_.reset();
    return list_positions(space_, meter, shape.ranks);
  }

  const Space& space_;
  std::optional<Sides> sides_;
  StateIndex index_;
  Values values_;
};

}  // namespace ramify::detail

// What it costs to reach a goal from each position of a puzzle.
#pragma once

#include <cstdint>
#include <optional>
#include <ramify/game/backward.hpp>

#include "analysis/layers.hpp"

namespace ramify::analysis {

/// Positions that can be solved, each with its cost.
struct Solvable {
  explicit Solvable(Meter& meter) : keys(meter), costs(meter) {}

  Buffer<Word> keys;
  Buffer<Cost> costs;
};

/// Goes back from the last layer, by the moves from each layer to the next alone. Only solvable positions are
/// looked up, which in most puzzles with `progress` are few enough to stay in the processor's cache.
Solvable solve_by_layers(const Space& space, const Layers& layers, Meter& meter);

class Distances {
 public:
  static constexpr Cost none = detail::no_solution.score;

  /// Of a whole space. If it is not graded, the index holds all its positions.
  static Distances of(const Space& space, const Layers& layers, Meter& meter);
  /// Any other position counts as having no solution.
  Distances(const Space& space, const Solvable& solvable, Meter& meter);

  const StateIndex& index() const { return index_; }
  Cost cost(Id id) const {
    if (id == StateIndex::absent) return none;
    return values_ ? (*values_)[id].score : costs_[id];
  }
  /// No cheapest solution from a solvable position has fewer moves. Exact where play can loop.
  std::uint64_t fewest_moves(Id id) const { return values_ ? (*values_)[id].plies : 0; }

  /// Whether a move that costs `step` is part of a cheapest solution from where it starts.
  static bool is_best(Cost before, Cost step, Cost after) { return after != none && before - after == step; }

 private:
  Distances(const Space& space, const Buffer<Word>& all, Meter& meter);

  StateIndex index_;
  Buffer<Cost> costs_;
  std::optional<detail::Values> values_;
};

}  // namespace ramify::analysis

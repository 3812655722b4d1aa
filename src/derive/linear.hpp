// Puzzles whose moves are always legal and only add to elements modulo their ranges, as lights and dials do. Such moves
// commute, so a solution is just how often each is made: a solution of a linear system, plus any of its null space.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "derive/ground_task.hpp"

namespace ramify::derive {

class LinearPuzzle {
 public:
  /// None unless the moves only add, and each goal fixes some vars and leaves the rest free. The task must outlive it.
  static std::optional<LinearPuzzle> of(const GroundTask& task, const Key& start, const Meter& meter);

  /// How many ways there are to choose how often each move is made, so as to reach a goal. 0 proves that none can.
  double solutions() const;
  /// The positions along a cheapest. There must be one.
  std::vector<Key> cheapest(Meter& meter) const;

 private:
  /// A sum of moves: what it adds to each var, then how often it takes each cycle's first move.
  using Sum = std::vector<int>;

  /// A move and those that are multiples of it, such as its inverse.
  struct Cycle {
    Sum step;
    std::vector<Cost> costs;        ///< The least, for each multiple of the step.
    std::vector<std::size_t> last;  ///< For each multiple, the last move of a cheapest way to it.
  };

  /// It is zero before its cycle, where its multiples take `order` values.
  struct Pivot {
    Sum sum;
    int order = 1;
  };

  /// The sums that reach one goal: `base`, plus multiples of the pivots.
  struct Coset {
    Sum base;
    std::vector<Pivot> pivots;  ///< By cycle.
  };

  class BranchAndBound;

  LinearPuzzle(const GroundTask& task, Key start) : task_(&task), start_(std::move(start)) {}
  bool add_move(std::size_t move);
  std::optional<Coset> solve(const Case& goal, const Meter& meter) const;

  const GroundTask* task_;
  Key start_;
  std::vector<int> moduli_;  ///< For each entry of a sum.
  std::vector<Cycle> cycles_;
  std::vector<std::size_t> multiples_;  ///< By move: of its cycle's step.
  std::vector<Coset> cosets_;
};

}  // namespace ramify::derive

// The Sprague-Grundy values of a heap game, their period, and the winning move in a sum of heaps.
#pragma once

#include <optional>
#include <vector>

#include "heaps/game.hpp"
#include "heaps/mex.hpp"

namespace ramify::heaps {

/// From heap `start` on, the values repeat every `length` heaps. Both are the least that are true.
struct Period {
  Heap start;
  Heap length;
};

struct HeapMove {
  std::size_t heap;  ///< Its place in the sum, from 0.
  Heap taken;
  std::vector<Heap> left;  ///< No heap, one or two.
};

class Grundy {
 public:
  /// The game and the meter must outlive it.
  Grundy(const HeapGame& game, detail::Meter& meter) : game_(game), meter_(meter), mex_(game, meter) {}

  /// Works out the values up to `heap`, or until those found prove a period. May throw `Stopped`, and keeps its work.
  void reach(Heap heap);
  /// How many values were worked out one by one.
  std::size_t computed() const { return mex_.values().size(); }
  const std::optional<Period>& period() const { return period_; }
  /// For a heap that was reached.
  Nimber value(Heap heap) const;

  /// These take heaps that were reached. The player to move wins unless the value is 0.
  Nimber value(const std::vector<Heap>& sum) const;
  /// The first by heap, then by the amount taken, then by the smaller part left.
  std::optional<HeapMove> winning_move(const std::vector<Heap>& sum) const;

 private:
  std::optional<Period> prove_period() const;
  std::optional<HeapMove> move_to(Heap heap, Nimber wanted) const;

  const HeapGame& game_;
  detail::Meter& meter_;
  Mex mex_;
  std::optional<Period> period_;
};

}  // namespace ramify::heaps

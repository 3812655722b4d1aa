// Finds each heap's Grundy value from those of the smaller heaps: the least value that no move leaves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ramify/store/buffer.hpp>

#include "heaps/game.hpp"

namespace ramify::heaps {

using Nimber = std::uint32_t;

/// Trying every split of every heap is quadratic. But in most octal games there is a mask under which nearly all
/// heaps have a value of odd parity. Call those common. Two common heaps sum to a value that is not, so the few
/// splits with a rare part show all the common values that a move can leave. The other splits are tried only until
/// they have ruled out each rare value below the least common one left. The mask affects speed alone.
class Mex {
 public:
  /// The game and the meter must outlive it.
  Mex(const HeapGame& game, detail::Meter& meter);

  const detail::Buffer<Nimber>& values() const { return values_; }
  /// Adds the value of the next heap.
  void advance();

 private:
  std::uint32_t tagged(Nimber value, std::size_t heap) const;
  bool is_common(Nimber value, std::size_t heap) const;
  void choose_mask();
  void mark_rare_splits(std::size_t left);
  bool mark_splits(std::size_t heap, std::size_t first, std::size_t count);

  const HeapGame& game_;
  detail::Meter& meter_;
  detail::Buffer<Nimber> values_;
  detail::Buffer<std::uint32_t> rare_;  ///< The heaps that are not common, in rising order, without heap 0.
  detail::Buffer<std::uint8_t> left_;   ///< Whether a move leaves each value. Has room for every sum of two values.
  std::uint32_t mask_ = 0;
  bool splits_share_parity_;
  std::size_t work_ = 0;
};

}  // namespace ramify::heaps

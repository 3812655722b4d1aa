// A short cut for puzzles whose moves can all be undone: the distance to a goal is then the distance from one.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <ramify/game/value_backup.hpp>
#include <type_traits>
#include <utility>

namespace ramify::detail {

/// Guesses each open position's distance by a breadth-first search from the goals, and then tests the guess against
/// every move. Only the true distances pass, so nothing need be known of the moves. For unit costs.
template <class PackedValue>
class Outward {
 public:
  /// The goals are the positions that are known.
  Outward(ValueBackup<PackedValue>& backup, Buffer<PackedValue>& known, Meter& meter)
      : backup_(backup), known_(known), meter_(meter) {}

  /// With `progress` no move can be undone.
  static bool suits(const Traits& traits, std::size_t positions, const Meter& meter) {
    return !traits.game && traits.unit_cost && !traits.has_progress && 8 * positions < meter.free_bytes() &&
           std::is_same_v<PackedValue, NarrowValue>;
  }

  /// Settles all the open positions, or none.
  bool settle(const Buffer<Id>& open) {
    spread();
    for (const Id id : open) {
      if (known_[id] == unknown) known_[id] = 0;
    }
    if (holds(open)) return true;
    for (const Id id : open) known_[id] = unknown;
    return false;
  }

 private:
  using Backup = typename ValueBackup<PackedValue>::Backup;
  using Waiting = typename ValueBackup<PackedValue>::Waiting;
  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;

  void spread() {
    Buffer<Id> queue(meter_, known_.size());
    Buffer<std::uint8_t> queued(meter_, known_.size());
    std::atomic<std::size_t> size = 0;
    for (Id id = 0; id < known_.size(); ++id) {
      if (known_[id] != unknown) queue[size++] = id;
    }
    const auto enqueue = [&](unsigned /*thread*/, std::size_t /*parent*/, const Backup& /*rated*/, Waiting waiting) {
      for (const Link<PackedValue>& link : waiting) {
        if (__atomic_load_n(&queued[link.id()], __ATOMIC_RELAXED) != 0) continue;
        if (__atomic_exchange_n(&queued[link.id()], 1, __ATOMIC_RELAXED) == 0) queue[size++] = link.id();
      }
    };
    PackedValue packed = PackedValues<PackedValue>::top;
    for (std::size_t first = 0, end = size; first < end; first = std::exchange(end, size)) {
      backup_.back_up(&queue[first], end - first, enqueue);
      --packed;
      for (std::size_t at = end; at < size; ++at) known_[queue[at]] = packed;
    }
  }

  /// In pieces, so that a wrong guess is mostly dropped early.
  bool holds(const Buffer<Id>& open) {
    const std::size_t piece = std::size_t{32768} * meter_.threads();
    std::atomic<bool> holds = true;
    for (std::size_t first = 0; first < open.size() && holds; first += piece) {
      const auto test = [&](unsigned /*thread*/, std::size_t i, const Backup& rated, Waiting /*waiting*/) {
        if (rated.best != known_[open[first + i]]) holds = false;
      };
      backup_.back_up(&open[first], std::min(piece, open.size() - first), test);
    }
    return holds;
  }

  ValueBackup<PackedValue>& backup_;
  Buffer<PackedValue>& known_;
  Meter& meter_;
};

}  // namespace ramify::detail

// Finishes a retrograde analysis along stored reverse moves, where sweeping would take a round for every ply.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/game/value_backup.hpp>
#include <utility>

namespace ramify::detail {

/// Holds only the moves from one open position to another. Positions are settled nearest first, so the first win
/// that one is settled with is its quickest.
template <class PackedValue>
class Links {
 public:
  static constexpr std::size_t most_moves = StateIndex::absent;

  static std::size_t bytes(std::size_t positions, std::size_t open, std::size_t moves) {
    return (positions * sizeof(Node)) + (open * sizeof(Ready)) + (moves * sizeof(Link));
  }

  /// `moves` is at least the number of moves among the open positions.
  Links(const Traits& traits, Buffer<PackedValue>& known, std::size_t moves, Meter& meter)
      : packing_(traits),
        known_(known),
        meter_(meter),
        nodes_(meter, known.size()),
        links_(meter, moves + 1),
        ready_(meter) {}

  void settle(ValueBackup<PackedValue>& backup, const Buffer<Id>& open) {
    Id used = 0;
    // A locked exchange waits for each cache miss in turn, so a lone thread does without.
    const bool is_alone = meter_.threads() == 1;
    backup.back_up(
        open.data(), open.size(), [&](std::size_t i, const Backup& so_far) { nodes_[open[i]].so_far = so_far; },
        [&](std::size_t i, Id child, PackedValue step) {
          const Id link = is_alone ? ++used : __atomic_add_fetch(&used, 1, __ATOMIC_RELAXED);
          if (link >= links_.size()) throw std::invalid_argument("the moves differ from one call to the next");
          Id& first = nodes_[child].first_link;
          links_[link] = {step, open[i],
                          is_alone ? std::exchange(first, link) : __atomic_exchange_n(&first, link, __ATOMIC_RELAXED)};
        });
    for (const Id id : open) queue_if_ready(id);
    for (std::size_t count = 0; !ready_.empty(); ++count) {
      if (count % 1024 == 0) meter_.poll();
      std::pop_heap(ready_.begin(), ready_.end());
      const Id id = ready_.back().id;
      ready_.pop_back();
      if (known_[id] == PackedValues<PackedValue>::unknown) spread(id);
    }
  }

 private:
  using Backup = typename ValueBackup<PackedValue>::Backup;

  struct Node {
    Backup so_far;
    Id first_link;  ///< 0 ends a list.
  };

  struct Link {
    PackedValue step;
    Id parent;
    Id next;
  };

  struct Ready {
    PackedValue distance;
    Id id;

    bool operator<(const Ready& other) const { return distance > other.distance; }
  };

  void queue_if_ready(Id id) {
    const Backup& so_far = nodes_[id].so_far;
    if (so_far.waiting > 0 && !packing_.is_win(so_far.best)) return;
    ready_.push_back({packing_.distance(so_far.best), id});
    std::push_heap(ready_.begin(), ready_.end());
  }

  void spread(Id id) {
    known_[id] = nodes_[id].so_far.best;
    for (Id at = nodes_[id].first_link; at != 0; at = links_[at].next) {
      const Link& link = links_[at];
      if (known_[link.parent] != PackedValues<PackedValue>::unknown) continue;
      Backup& so_far = nodes_[link.parent].so_far;
      const PackedValue offer = packing_.before(known_[id], link.step);
      const bool better = offer > so_far.best;
      if (better) so_far.best = offer;
      if (--so_far.waiting == 0 || better) queue_if_ready(link.parent);
    }
  }

  PackedValues<PackedValue> packing_;
  Buffer<PackedValue>& known_;
  Meter& meter_;
  Buffer<Node> nodes_;
  Buffer<Link> links_;
  Buffer<Ready> ready_;
};

}  // namespace ramify::detail

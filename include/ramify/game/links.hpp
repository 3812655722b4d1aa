// Finishes a retrograde analysis along reverse moves, where sweeping would take a round for every ply.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <numeric>
#include <ramify/game/value_backup.hpp>
#include <span>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Takes down the moves among the open positions as a sweep makes them, and then turns them round. Positions are
/// settled nearest first, so the first win that one is settled with is its quickest.
template <class PackedValue>
class Links {
 public:
  using Backup = typename ValueBackup<PackedValue>::Backup;
  using Waiting = typename ValueBackup<PackedValue>::Waiting;

  /// How many moves fit in so many bytes.
  static std::uint64_t room(std::uint64_t positions, std::uint64_t open, std::uint64_t bytes) {
    const std::uint64_t fixed = (positions * (sizeof(Backup) + sizeof(Id))) + (open * 2 * sizeof(Parent));
    const std::uint64_t moves = (bytes - std::min(bytes, fixed)) * 4 / (9 * sizeof(Link<PackedValue>));
    return std::min<std::uint64_t>(moves, StateIndex::absent);
  }

  Links(const Traits& traits, Buffer<PackedValue>& known, std::uint64_t most_moves, Meter& meter)
      : packing_(traits),
        known_(known),
        most_moves_(most_moves),
        meter_(meter),
        so_far_(meter),
        firsts_(meter),
        links_(meter),
        next_(meter),
        later_(meter) {
    while (notes_.size() < meter.threads()) notes_.emplace_back(meter);
  }

  /// Between two pieces of a sweep. False once a move has found no room.
  bool make_room() {
    if (granted_ > most_moves_) return false;
    if (granted_ > std::max(most_moves_ / 4 * 3, sifted_ + (most_moves_ / 16))) sift();
    return true;
  }

  /// For each position that the sweep leaves open.
  void add(unsigned thread, Id id, const Backup& backup, Waiting waiting) {
    Notes& notes = notes_[thread];
    if (notes.room < waiting.size()) {
      const std::uint64_t more = waiting.size() + (notes.moves.size() / 64);
      if (granted_.fetch_add(more) + more > most_moves_) return;
      notes.room += more;
    }
    notes.room -= waiting.size();
    notes.parents.push_back({id, backup});
    notes.moves.append(waiting.data(), waiting.size());
  }

  /// Leaves unknown only what is drawn.
  void settle() {
    sift();
    turn_round();
    Buffer<Id> level(meter_);
    while (!next_.empty() || !later_.empty()) {
      distance_ = next_.empty() ? later_[0].distance : distance_ + 1;
      std::swap(level, next_);
      next_.clear();
      for (; !later_.empty() && later_[0].distance == distance_; later_.pop_back()) {
        std::pop_heap(later_.begin(), later_.end());
        level.push_back(later_.back().id);
      }
      for (std::size_t first = 0; first < level.size(); first += batch)
        spread({&level[first], std::min(batch, level.size() - first)});
    }
  }

 private:
  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;
  static constexpr std::size_t batch = 32;
  static constexpr int ahead = 24;  ///< How many moves before its turn a position is prefetched.

  struct Parent {
    Id id;
    Backup backup;
  };

  /// One thread's positions, and their moves in the same order.
  struct alignas(64) Notes {
    explicit Notes(Meter& meter) : parents(meter), moves(meter) {}

    Buffer<Parent> parents;
    Buffer<Link<PackedValue>> moves;
    std::uint64_t room = 0;
  };

  struct Ready {
    PackedValue distance;
    Id id;

    bool operator<(const Ready& other) const { return distance > other.distance; }
  };

  struct Offer {
    PackedValue value;
    Id parent;
  };

  void poll() {
    if (++steps_ % 256 == 0) meter_.poll();
  }

  /// Takes in the children that the sweep has settled since, and drops the moves to them.
  void sift() {
    sifted_ = 0;
    for (Notes& notes : notes_) {
      const Link<PackedValue>* move = notes.moves.begin();
      Link<PackedValue>* kept = notes.moves.begin();
      for (auto& [id, backup] : notes.parents) {
        for (const auto* const end = move + std::exchange(backup.waiting, 0); move != end; ++move) {
          if (notes.moves.end() - move > ahead) __builtin_prefetch(&known_[move[ahead].id()]);
          *kept = *move;
          kept += backup.add(known_[move->id()], move->step()) ? 1 : 0;
        }
        poll();
      }
      notes.moves.resize(static_cast<std::size_t>(kept - notes.moves.begin()));
      notes.room = 0;
      sifted_ += notes.moves.size();
    }
    granted_ = sifted_;
  }

  /// A counting sort by child.
  void turn_round() {
    firsts_ = Buffer<Id>(meter_, known_.size() + 1);
    for (const Notes& notes : notes_) {
      for (const Link<PackedValue>& move : notes.moves) ++firsts_[move.id()];
      meter_.poll();
    }
    std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    so_far_ = Buffer<Backup>(meter_, known_.size());
    links_ = Buffer<Link<PackedValue>>(meter_, firsts_.back());
    for (; !notes_.empty(); notes_.pop_back()) file(notes_.back());
  }

  void file(const Notes& notes) {
    std::size_t at = 0;
    for (const auto& [id, backup] : notes.parents) {
      so_far_[id] = backup;
      if (backup.waiting == 0 || packing_.is_win(backup.best)) queue(id);
      for (const std::size_t end = at + backup.waiting; at < end; ++at) {
        if (at + (2 * ahead) < notes.moves.size()) {
          __builtin_prefetch(&firsts_[notes.moves[at + (2 * ahead)].id()]);
          __builtin_prefetch(&links_[firsts_[notes.moves[at + ahead].id()] - 1]);
        }
        links_[--firsts_[notes.moves[at].id()]] = {id, notes.moves[at].step()};
      }
      poll();
    }
  }

  void queue(Id id) {
    const PackedValue distance = packing_.distance(so_far_[id].best);
    if (distance == distance_ + 1) {
      next_.push_back(id);
    } else if (!packing_.is_draw(so_far_[id].best)) {
      later_.push_back({distance, id});
      std::push_heap(later_.begin(), later_.end());
    }
  }

  /// Each step is taken for all the positions, so that their cache misses overlap.
  void spread(std::span<const Id> ids) {
    for (const Id id : ids) {
      __builtin_prefetch(&known_[id]);
      __builtin_prefetch(&so_far_[id]);
      __builtin_prefetch(links_.data() + firsts_[id]);
    }
    offers_.clear();
    for (const Id id : ids) {
      if (known_[id] != unknown) continue;
      known_[id] = so_far_[id].best;
      for (Id at = firsts_[id]; at != firsts_[id + 1]; ++at) {
        __builtin_prefetch(&so_far_[links_[at].id()]);
        offers_.push_back({packing_.before(known_[id], links_[at].step()), links_[at].id()});
      }
    }
    for (const auto [value, parent] : offers_) {
      Backup& so_far = so_far_[parent];
      const bool is_better = value > so_far.best;
      so_far.best = std::max(so_far.best, value);
      --so_far.waiting;
      if (packing_.is_win(so_far.best) ? is_better : so_far.waiting == 0) queue(parent);
    }
    poll();
  }

  PackedValues<PackedValue> packing_;
  Buffer<PackedValue>& known_;
  std::uint64_t most_moves_;
  Meter& meter_;
  std::deque<Notes> notes_;
  std::atomic<std::uint64_t> granted_ = 0;  ///< The room that the threads have taken.
  std::uint64_t sifted_ = 0;                ///< The moves that the last sifting left.
  Buffer<Backup> so_far_;
  Buffer<Id> firsts_;  ///< By child: where the links to its parents start.
  Buffer<Link<PackedValue>> links_;
  PackedValue distance_ = -1;  ///< Of the positions that are being spread.
  Buffer<Id> next_;            ///< Those that are ready at one more.
  Buffer<Ready> later_;        ///< A heap of the rest.
  std::vector<Offer> offers_;
  std::size_t steps_ = 0;
};

}  // namespace ramify::detail

// Rates positions by what is known so far of their children.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ramify/game/packed_value.hpp>
#include <ramify/game/state_index.hpp>
#include <ramify/model/parallel.hpp>
#include <span>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

/// A move, with the position at one end of it.
template <class PackedValue>
class Link {
 public:
  Link() = default;
  Link(Id id, PackedValue step) : step_(step), id_(id) {}

  Id id() const { return id_; }
  PackedValue step() const { return step_; }

 private:
  PackedValue step_;
  Id id_;
};

/// Every move is one ply, and no id has its top bit set.
template <>
class Link<NarrowValue> {
 public:
  Link() = default;
  Link(Id id, NarrowValue step) : bits_((id << 1) | (static_cast<Id>(step) & 1)) {}

  Id id() const { return bits_ >> 1; }
  NarrowValue step() const { return static_cast<NarrowValue>(2 + (bits_ & 1)); }

 private:
  Id bits_;
};

template <class PackedValue>
class ValueBackup {
 public:
  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;

  struct Backup {
    PackedValue best;       ///< Of the moves to known children; `unknown` if there is none.
    std::uint32_t waiting;  ///< The other moves.

    /// True if the child is unknown. Masks stand in for a branch, which could not be predicted.
    bool add(PackedValue child, PackedValue step) {
      const PackedValue open = -static_cast<PackedValue>(child == unknown);
      best = std::max(best, (PackedValues<PackedValue>::before(child, step) & ~open) | (unknown & open));
      waiting += static_cast<std::uint32_t>(child == unknown);
      return child == unknown;
    }
  };

  using Waiting = std::span<const Link<PackedValue>>;
  /// Takes the thread, the position's place among the ids, its backup, and its moves to unknown children.
  using Rated = std::function<void(unsigned, std::size_t, const Backup&, Waiting)>;

  ValueBackup(const Space& space, const StateIndex& index, const Buffer<PackedValue>& known, Meter& meter)
      : space_(space),
        index_(index),
        known_(known),
        meter_(meter),
        packing_(space.traits()),
        workers_(meter.threads()) {}

  /// Calls `rated` for each of the ids, on all threads. Nothing may become known meanwhile.
  void back_up(const Id* ids, std::size_t count, const Rated& rated) {
    parallel_for(meter_.threads(), count, 1024, [&](unsigned thread, std::size_t begin, std::size_t end) {
      if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(space_);
      for (Worker& worker = *workers_[thread]; begin < end; meter_.poll()) {
        const std::size_t parents = worker.batch.next(end - begin);
        expand(worker, ids + begin, parents);
        for (std::size_t parent = 0; parent < parents; ++parent, ++begin) {
          const Backup backup = rate(worker, parent);
          rated(thread, begin, backup, {worker.waiting.data(), backup.waiting});
        }
      }
    });
  }

 private:
  struct alignas(64) Worker {
    explicit Worker(const Space& space) : children(space) {}

    Children children;
    BatchSize batch;
    std::vector<Word> parents;
    std::vector<Id> ids;
    std::vector<PackedValue> values;
    std::vector<Link<PackedValue>> waiting;
  };

  void expand(Worker& worker, const Id* ids, std::size_t count) const {
    const std::size_t words = space_.words();
    worker.parents.resize(count * words);
    with_width(words, [&](auto width) {
      for (std::size_t i = 0; i < count; ++i) copy_key(index_.key(ids[i]), &worker.parents[i * width], width);
    });
    worker.children.expand(worker.parents.data(), count, Listing::folded);
    const std::size_t children = worker.children.size();
    worker.batch.record(count, children);
    worker.ids.resize(std::max(worker.ids.size(), children));
    worker.values.resize(worker.ids.size());
    worker.waiting.resize(worker.ids.size());
    index_.locate(worker.children.key(0), children, worker.ids.data());
    // A loop this short keeps many cache misses in flight.
    for (std::size_t i = 0; i < children; ++i) {
      if (worker.ids[i] == StateIndex::absent) {
        throw std::invalid_argument("the moves from a position differ from one call to the next");
      }
      worker.values[i] = known_[worker.ids[i]];
    }
  }

  Backup rate(Worker& worker, std::size_t parent) const {
    const std::size_t begin = worker.children.begin_of(parent);
    const std::size_t end = worker.children.end_of(parent);
    if (begin == end) return {packing_.ending(space_.facts(&worker.parents[parent * space_.words()], ask_ending)), 0};
    Backup backup{unknown, 0};
    for (std::size_t i = begin; i < end; ++i) {
      const PackedValue step = packing_.step(worker.children.edge(i));
      worker.waiting[backup.waiting] = {worker.ids[i], step};
      backup.add(worker.values[i], step);
    }
    return backup;
  }

  const Space& space_;
  const StateIndex& index_;
  const Buffer<PackedValue>& known_;
  Meter& meter_;
  PackedValues<PackedValue> packing_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace ramify::detail

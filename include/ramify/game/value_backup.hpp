// Rates positions by what is known so far of their children.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ramify/game/packed_value.hpp>
#include <ramify/game/state_index.hpp>
#include <ramify/model/parallel.hpp>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

template <class PackedValue>
class ValueBackup {
 public:
  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;

  struct Backup {
    PackedValue best;       ///< Of the moves to known children; `unknown` if there is none.
    std::uint32_t waiting;  ///< The other moves.
  };

  ValueBackup(const Space& space, const StateIndex& index, const Buffer<PackedValue>& known, Meter& meter)
      : space_(space),
        index_(index),
        known_(known),
        meter_(meter),
        packing_(space.traits()),
        workers_(meter.threads()) {}

  /// On all threads, calls `rated(i, backup)` for each `ids[i]`, and before that `waits(i, child, step)` for each
  /// of its moves to an unknown child. Nothing may become known meanwhile.
  template <class Rated, class Waits>
  void back_up(const Id* ids, std::size_t count, const Rated& rated, const Waits& waits) {
    parallel_for(meter_.threads(), count, 1024, [&](unsigned thread, std::size_t begin, std::size_t end) {
      if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(space_);
      for (Worker& worker = *workers_[thread]; begin < end; meter_.poll()) {
        const std::size_t parents = worker.batch.next(end - begin);
        expand(worker, ids + begin, parents);
        for (std::size_t parent = 0; parent < parents; ++parent, ++begin) {
          rated(begin, rate(worker, parent, [&](Id child, PackedValue step) { waits(begin, child, step); }));
        }
      }
    });
  }

  template <class Rated>
  void back_up(const Id* ids, std::size_t count, const Rated& rated) {
    back_up(ids, count, rated, [](std::size_t /*i*/, Id /*child*/, PackedValue /*step*/) {});
  }

 private:
  struct alignas(64) Worker {
    explicit Worker(const Space& space) : children(space) {}

    Children children;
    BatchSize batch;
    std::vector<Word> parents;
    std::vector<Id> ids;
    std::vector<PackedValue> values;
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
    index_.locate(worker.children.key(0), children, worker.ids.data());
    // A loop this short keeps many cache misses in flight.
    for (std::size_t i = 0; i < children; ++i) {
      if (worker.ids[i] == StateIndex::absent) {
        throw std::invalid_argument("the moves from a position differ from one call to the next");
      }
      worker.values[i] = known_[worker.ids[i]];
    }
  }

  template <class Waits>
  Backup rate(const Worker& worker, std::size_t parent, const Waits& waits) const {
    const std::size_t begin = worker.children.begin_of(parent);
    const std::size_t end = worker.children.end_of(parent);
    if (begin == end) return {packing_.ending(space_.facts(&worker.parents[parent * space_.words()], ask_ending)), 0};
    Backup backup{unknown, 0};
    for (std::size_t i = begin; i < end; ++i) {
      const PackedValue after = worker.values[i];
      const PackedValue step = packing_.step(worker.children.edge(i));
      // Masks in place of a branch, which could not be predicted.
      const PackedValue open = -static_cast<PackedValue>(after == unknown);
      backup.best = std::max(backup.best, (packing_.before(after, step) & ~open) | (unknown & open));
      backup.waiting += static_cast<std::uint32_t>(after == unknown);
      if (after == unknown) waits(worker.ids[i], step);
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

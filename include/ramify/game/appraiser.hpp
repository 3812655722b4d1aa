// Rates positions by what is known so far of their children.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <ramify/game/atlas.hpp>
#include <ramify/game/worth.hpp>
#include <ramify/model/parallel.hpp>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

template <class Worth>
class Appraiser {
 public:
  static constexpr Worth unknown = Worths<Worth>::unknown;

  struct Appraisal {
    Worth best;             ///< Of the moves to known children; `unknown` if there is none.
    std::uint32_t waiting;  ///< The other moves.
  };

  Appraiser(const Space& space, const Atlas& atlas, const Buffer<Worth>& known, Meter& meter)
      : space_(space),
        atlas_(atlas),
        known_(known),
        meter_(meter),
        worths_(space.traits()),
        workers_(meter.threads()) {}

  /// On all threads, calls `rated(i, appraisal)` for each `ids[i]`, and before that `waits(i, child, step)` for each
  /// of its moves to an unknown child. Nothing may become known meanwhile.
  template <class Rated, class Waits>
  void appraise(const Id* ids, std::size_t count, const Rated& rated, const Waits& waits) {
    parallel_for(meter_.threads(), count, 1024, [&](unsigned thread, std::size_t begin, std::size_t end) {
      if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(space_);
      for (Worker& worker = *workers_[thread]; begin < end; meter_.poll()) {
        const std::size_t parents = worker.batch.next(end - begin);
        expand(worker, ids + begin, parents);
        for (std::size_t parent = 0; parent < parents; ++parent, ++begin) {
          rated(begin, rate(worker, parent, [&](Id child, Worth step) { waits(begin, child, step); }));
        }
      }
    });
  }

  template <class Rated>
  void appraise(const Id* ids, std::size_t count, const Rated& rated) {
    appraise(ids, count, rated, [](std::size_t /*i*/, Id /*child*/, Worth /*step*/) {});
  }

 private:
  struct alignas(64) Worker {
    explicit Worker(const Space& space) : children(space) {}

    Children children;
    BatchSize batch;
    std::vector<Word> parents;
    std::vector<Id> ids;
    std::vector<Worth> worths;
  };

  void expand(Worker& worker, const Id* ids, std::size_t count) const {
    const std::size_t words = space_.words();
    worker.parents.resize(count * words);
    with_width(words, [&](auto width) {
      for (std::size_t i = 0; i < count; ++i) copy_key(atlas_.key(ids[i]), &worker.parents[i * width], width);
    });
    worker.children.expand(worker.parents.data(), count, Listing::folded);
    const std::size_t children = worker.children.size();
    worker.batch.record(count, children);
    worker.ids.resize(std::max(worker.ids.size(), children));
    worker.worths.resize(worker.ids.size());
    atlas_.locate(worker.children.key(0), children, worker.ids.data());
    // A loop this short keeps many cache misses in flight.
    for (std::size_t i = 0; i < children; ++i) {
      if (worker.ids[i] == Atlas::absent) {
        throw std::invalid_argument("the moves from a position differ from one call to the next");
      }
      worker.worths[i] = known_[worker.ids[i]];
    }
  }

  template <class Waits>
  Appraisal rate(const Worker& worker, std::size_t parent, const Waits& waits) const {
    const std::size_t begin = worker.children.begin_of(parent);
    const std::size_t end = worker.children.end_of(parent);
    if (begin == end) return {worths_.ending(space_.facts(&worker.parents[parent * space_.words()], ask_ending)), 0};
    Appraisal appraisal{unknown, 0};
    for (std::size_t i = begin; i < end; ++i) {
      const Worth after = worker.worths[i];
      const Worth step = worths_.step(worker.children.edge(i));
      // Masks in place of a branch, which could not be predicted.
      const Worth open = -static_cast<Worth>(after == unknown);
      appraisal.best = std::max(appraisal.best, (worths_.before(after, step) & ~open) | (unknown & open));
      appraisal.waiting += static_cast<std::uint32_t>(after == unknown);
      if (after == unknown) waits(worker.ids[i], step);
    }
    return appraisal;
  }

  const Space& space_;
  const Atlas& atlas_;
  const Buffer<Worth>& known_;
  Meter& meter_;
  Worths<Worth> worths_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace ramify::detail

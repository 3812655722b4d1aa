// Breadth-first search: the fewest moves, on all threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <mutex>
#include <optional>
#include <ramify/puzzle/route.hpp>
#include <ramify/puzzle/sweep.hpp>
#include <stdexcept>
#include <utility>

namespace ramify::detail {

/// The least of `keys` with a move to `child`.
inline Key least_parent(const Space& space, Meter& meter, const Word* keys, std::size_t count, const Key& child) {
  const std::size_t words = space.words();
  std::optional<Key> least;
  std::mutex mutex;
  parallel_for(meter.threads(), count, 4096, [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
    Children children(space);
    for (BatchSize batch; begin < end; meter.poll()) {
      const std::size_t parents = batch.next(end - begin);
      children.expand(keys + (begin * words), parents, Listing::folded);
      batch.record(parents, children.size());
      for (std::size_t i = 0, parent = 0; i < children.size(); ++i) {
        if (!same_key(children.key(i), child.data(), words)) continue;
        while (children.end_of(parent) <= i) ++parent;
        Key key(keys + ((begin + parent) * words), keys + ((begin + parent + 1) * words));
        const std::scoped_lock lock(mutex);
        if (!least || key < *least) least = std::move(key);
      }
      begin += parents;
    }
  });
  if (!least) throw std::invalid_argument("the moves from a position differ from one call to the next");
  return *least;
}

/// Keeps the layers and no parent links: the path is found again backward, a layer at a time.
inline void breadth_first(const Space& space, Meter& meter, Route& route) {
  const std::size_t words = space.words();
  Buffer<Word> layers(meter);
  Buffer<std::size_t> starts(meter, 1);
  Sweep sweep(space, meter, ask_ending | ask_dead);
  bool more = true;
  while (more && !sweep.goal()) {
    if (space.traits().unit_cost) route.at_least = static_cast<Cost>(sweep.depth() + 1);
    layers.append(sweep.keys(), sweep.size() * words);
    starts.push_back(layers.size());
    more = sweep.advance();
    if (more && sweep.depth() > meter.depth_limit()) throw Stopped(Limit::depth);
  }
  if (sweep.dropped_dead()) assume(route, "dead");
  if (sweep.trusted_progress()) assume_progress(route, space);
  const std::optional<Key>& goal = sweep.goal();
  if (!goal) {
    declare_exhausted(route, sweep.dropped_dead());
    return;
  }
  route.path = {*goal};
  for (std::size_t depth = sweep.depth(); depth-- > 0;) {
    const std::size_t count = (starts[depth + 1] - starts[depth]) / words;
    route.path.push_back(least_parent(space, meter, &layers[starts[depth]], count, route.path.back()));
  }
  std::ranges::reverse(route.path);
  route.status = Status::solved;
  route.optimal = space.traits().unit_cost;
}

}  // namespace ramify::detail

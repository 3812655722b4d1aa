#include "analysis/plays.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>

namespace ramify::analysis {
namespace {

/// Most spaces with a loop show one to a short random walk, which spares storing their moves.
bool walks_in_a_circle(const Space& space, std::size_t steps, Meter& meter) {
  std::minstd_rand random(1);
  detail::Children children(space);
  while (steps > 0) {
    detail::KeyIndex walk(meter, space.words());
    walk.insert(space.folded(space.start()).data());
    for (; steps > 0; meter.poll()) {
      --steps;
      children.expand(walk.key(walk.size() - 1), 1, detail::Listing::folded);
      if (children.size() == 0) break;
      if (!walk.insert(children.key(random() % children.size())).second) return true;
    }
  }
  return false;
}

}  // namespace

std::optional<PathCounts> count_plays(const Space& space, const StateIndex& index, Meter& meter) {
  meter.set_activity("looking for loops");
  const std::size_t steps = space.traits().has_progress ? 0 : std::min<std::size_t>(index.size() / 8, 65536);
  if (walks_in_a_circle(space, steps, meter)) return std::nullopt;
  Digraph graph(meter, index.size());
  Scanner(space, meter).scan(keys_of(index), [&](SuccessorBatch& batch) {
    const std::span<const Id> ids = batch.locate(index);
    if (std::ranges::find(ids, StateIndex::absent) != ids.end()) {
      throw std::invalid_argument("the moves from a position differ from one call to the next");
    }
    graph.add(batch, ids, [](std::size_t /*parent*/, std::size_t /*child*/) { return true; });
  });
  return count_paths(graph, index.find(space.folded(space.start()).data()), meter);
}

Sketch sketch_of(const Space& space, Meter& meter, const std::function<Value(const Key&)>& value_of) {
  Sketch sketch;
  detail::KeyIndex index(meter, space.words());
  const auto node_of = [&](const Key& position, std::size_t depth) {
    const auto [id, fresh] = index.insert(position.data());
    if (id == Sketch::most_positions) throw std::invalid_argument("the symmetry is false: it hides positions");
    if (fresh) sketch.nodes.push_back({position, depth, value_of(space.folded(position))});
    return id;
  };
  node_of(space.start(), 0);
  detail::Children children(space);
  for (std::size_t from = 0; from < index.size(); ++from) {
    children.expand(index.key(from), 1, detail::Listing::declared);
    for (std::size_t i = 0; i < children.size(); ++i) {
      sketch.arcs.push_back({from, node_of(children.copy(i), sketch.nodes[from].depth + 1), children.edge(i).cost});
    }
  }
  return sketch;
}

}  // namespace ramify::analysis

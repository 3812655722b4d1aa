// Retrograde analysis: values spread backward from the ends of the game, and what they never reach is drawn.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <ramify/game/oracle.hpp>
#include <ramify/store/key_index.hpp>
#include <stdexcept>

namespace ramify::detail {

class Retrograde final : public Oracle {
 public:
  Retrograde(const Space& space, Meter& meter)
      : space_(space), meter_(meter), index_(meter, space.words()), values_(meter) {
    Graph graph(meter);
    explore(graph);
    link_backward(graph);
    spread(graph);
  }

  bool has_distances() const override { return !space_.traits().scored; }

  void describe(Result& result) const override {
    result.stats.algorithm = Algorithm::retrograde;
    if (space_.traits().folds) result.assumes.emplace_back("symmetry");
  }

  Value value(const Key& position) override {
    const auto id = index_.find(space_.folded(position).data());
    if (!id) throw std::invalid_argument("the symmetry is false: a position was folded out of reach");
    return values_[*id];
  }

 private:
  struct Link {
    Id parent;
    bool again;
  };

  struct Graph {
    explicit Graph(Meter& meter) : undecided(meter), starts(meter), links(meter) {}

    Buffer<std::uint32_t> undecided;  ///< For each position, its moves whose value is not yet known.
    Buffer<std::size_t> starts;       ///< Where each position's links begin.
    Buffer<Link> links;
  };

  /// Calls `visit(parent, child's key, again)` for every move, also from positions that `visit` adds.
  template <class Visit>
  void for_each_move(const Visit& visit) {
    Children children(space_);
    BatchSize batch;
    std::size_t layer_end = 0;
    for (std::size_t first = 0, depth = 0; first < index_.size(); meter_.poll()) {
      if (first == layer_end) {
        if (depth > meter_.depth_limit()) throw Stopped(Limit::depth);
        meter_.set_depth(depth++);
        layer_end = index_.size();
      }
      const std::size_t parents = batch.next(layer_end - first);
      children.expand(index_.key(first), parents, Listing::folded);
      batch.record(parents, children.size());
      for (std::size_t i = 0; i < children.size(); ++i) index_.prefetch(children.key(i));
      for (std::size_t parent = 0; parent < parents; ++parent) {
        for (std::size_t i = children.begin_of(parent); i < children.end_of(parent); ++i) {
          visit(static_cast<Id>(first + parent), children.key(i), children.edge(i).again);
        }
      }
      first += parents;
    }
  }

  void explore(Graph& graph) {
    const auto add = [&](const Word* key) {
      const auto [id, fresh] = index_.insert(key);
      if (fresh) {
        graph.undecided.push_back(0);
        graph.starts.push_back(0);
        meter_.tally(1);
      }
      return id;
    };
    add(space_.folded(space_.start()).data());
    for_each_move([&](Id parent, const Word* child, bool /*again*/) {
      const Id id = add(child);
      ++graph.starts[id];
      ++graph.undecided[parent];
    });
  }

  void link_backward(Graph& graph) {
    graph.starts.push_back(0);
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    graph.links = Buffer<Link>(meter_, graph.starts.back());
    for_each_move([&](Id parent, const Word* child, bool again) {
      graph.links[--graph.starts[index_.insert(child).first]] = {parent, again};
    });
  }

  /// Positions are decided in order of distance, so a position's first win is its quickest.
  void spread(Graph& graph) {
    constexpr Value unset{std::numeric_limits<Score>::min(), 0};
    values_.resize(index_.size());
    Buffer<Id> decided(meter_);
    for (Id id = 0; id < index_.size(); ++id) {
      values_[id] = graph.undecided[id] > 0 ? unset : Value{space_.facts(index_.key(id), ask_ending).score, 0};
      if (graph.undecided[id] == 0) decided.push_back(id);
    }
    for (std::size_t next = 0; next < decided.size(); ++next) {
      if (next % 4096 == 0) meter_.poll();
      const Id child = decided[next];
      if (has_distances() && values_[child].score == 0) continue;
      for (std::size_t at = graph.starts[child]; at < graph.starts[child + 1]; ++at) {
        const auto [parent, again] = graph.links[at];
        if (graph.undecided[parent] == 0) continue;
        const Value value = before_move(values_[child], again, has_distances());
        if (is_better(value, values_[parent])) values_[parent] = value;
        graph.undecided[parent] = has_distances() && value.score > 0 ? 0 : graph.undecided[parent] - 1;
        if (graph.undecided[parent] == 0) decided.push_back(parent);
      }
    }
    for (Id id = 0; id < index_.size(); ++id) {
      if (graph.undecided[id] == 0) continue;
      if (!has_distances()) throw GameLoops("play can go round in circles, so the game cannot have a score");
      values_[id] = {};
    }
  }

  const Space& space_;
  Meter& meter_;
  KeyIndex index_;
  Buffer<Value> values_;
};

}  // namespace ramify::detail

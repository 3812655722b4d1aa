// Dijkstra's algorithm, and A* when it is given an estimate.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/key_index.hpp>
#include <tuple>

namespace ramify::detail {

/// A position is opened again when a cheaper way to it turns up, so the estimate need not be consistent.
class BestFirst {
 public:
  BestFirst(const Space& space, Meter& meter, bool use_estimate)
      : space_(space),
        meter_(meter),
        asked_(ask_ending | ask_dead | (use_estimate ? ask_estimate : 0)),
        index_(meter, space.words()),
        nodes_(meter),
        open_(meter) {}

  void run(Route& route) {
    if ((asked_ & ask_estimate) != 0 && space_.traits().has_estimate) assume(route, "estimate");
    Children children(space_);
    Ticker ticker(meter_);
    reach(space_.folded(space_.start()).data(), 0, 0, 0);
    while (!open_.empty()) {
      std::ranges::pop_heap(open_, is_later);
      const Entry entry = open_.back();
      open_.pop_back();
      const bool stale = entry.cost != nodes_[entry.id].cost || entry.length != nodes_[entry.id].length;
      const bool last_in_reach = open_in_reach_ == 0;
      if (entry.length <= meter_.depth_limit()) --open_in_reach_;
      if (stale) continue;
      route.at_least = std::max(route.at_least, entry.bound);
      if (last_in_reach) throw Stopped(Limit::depth);
      if (nodes_[entry.id].goal) {
        finish(route, entry.id);
        return;
      }
      ticker.tick();
      meter_.set_depth(entry.length);
      children.expand(index_.key(entry.id), 1, Listing::folded);
      for (std::size_t i = 0; i < children.size(); ++i) index_.prefetch(children.key(i));
      for (std::size_t i = 0; i < children.size(); ++i) {
        reach(children.key(i), entry.id, add_cost(entry.cost, children.edge(i).cost), entry.length + 1);
      }
    }
    if (dropped_dead_) assume(route, "dead");
    declare_exhausted(route, dropped_dead_);
  }

 private:
  struct Node {
    Cost cost;
    Cost estimate;
    Id parent;
    std::uint32_t length;
    bool goal;
    bool dead;
  };

  struct Entry {
    Cost bound;
    Cost cost;
    Id id;
    std::uint32_t length;
  };

  /// Among equal bounds, the position that is nearer the goal comes first.
  static bool is_later(const Entry& a, const Entry& b) {
    return std::tie(a.bound, b.cost, a.length, b.id) > std::tie(b.bound, a.cost, b.length, a.id);
  }

  void reach(const Word* key, Id parent, Cost cost, std::uint32_t length) {
    const auto [id, fresh] = index_.insert(key);
    if (fresh) {
      const Facts facts = space_.facts(key, asked_);
      const Cost estimate = facts.over ? 0 : std::max<Cost>(0, facts.estimate);
      nodes_.push_back({cost, estimate, parent, length, facts.over, facts.dead && !facts.over});
    } else if (std::tie(cost, length) >= std::tie(nodes_[id].cost, nodes_[id].length)) {
      return;
    }
    Node& node = nodes_[id];
    node.cost = cost;
    node.parent = parent;
    node.length = length;
    dropped_dead_ = dropped_dead_ || node.dead;
    if (node.dead) return;
    if (length <= meter_.depth_limit()) ++open_in_reach_;
    open_.push_back({add_cost(cost, node.estimate), cost, id, length});
    std::ranges::push_heap(open_, is_later);
  }

  void finish(Route& route, Id goal) const {
    for (Id id = goal; id != 0; id = nodes_[id].parent) route.path.push_back(index_.copy(id));
    route.path.push_back(index_.copy(0));
    std::ranges::reverse(route.path);
    if (dropped_dead_) assume(route, "dead");
    route.status = Status::solved;
    route.optimal = true;
  }

  const Space& space_;
  Meter& meter_;
  Questions asked_;
  KeyIndex index_;
  Buffer<Node> nodes_;
  Buffer<Entry> open_;
  std::size_t open_in_reach_ = 0;  ///< Entries within the depth limit.
  bool dropped_dead_ = false;
};

}  // namespace ramify::detail

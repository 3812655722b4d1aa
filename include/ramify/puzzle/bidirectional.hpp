// Searches forward from the start and backward from the goals, cheapest positions first, until the two meet.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/key_index.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramify::detail {

/// A puzzle seen from its end.
struct Reversal {
  /// A position's children here are exactly its parents in the puzzle, at the same costs. Only `expand` is used.
  const Space& space;
  /// Every goal.
  std::vector<Key> goals;
};

class Bidirectional {
 public:
  Bidirectional(const Space& space, const Reversal& reversal, Meter& meter)
      : space_(space), reversal_(reversal), meter_(meter), index_(meter, space.words()), nodes_(meter) {}

  void run(Route& route) {
    reach(forward, space_.folded(space_.start()).data(), none, 0);
    for (const Key& goal : reversal_.goals) {
      if (!space_.facts(goal.data(), ask_ending).over) throw std::invalid_argument("a listed goal is not a goal");
      reach(backward, space_.folded(goal).data(), none, 0);
    }
    while (!open_[forward].empty() && !open_[backward].empty()) {
      // A cheaper solution would have a position that both sides have reached.
      const Cost radii = add_cost(open_[forward].begin()->first, open_[backward].begin()->first);
      const Cost floor = add_cost(radii, space_.traits().unit_cost ? 1 : 0);
      if (best_ <= floor) break;
      route.at_least = floor;
      if (space_.traits().unit_cost) {
        if (std::cmp_greater(floor, meter_.depth_limit())) throw Stopped(Limit::depth);
        meter_.set_depth(static_cast<std::uint64_t>(floor));
      }
      advance(waiting_[forward] <= waiting_[backward] ? forward : backward, floor);
    }
    if (meeting_ != none) {
      finish(route);
    } else if (open_[forward].empty()) {
      declare_exhausted(route, false);
    } else {
      route.status = Status::unsolvable;
      route.reason = "every position that can reach a goal was searched, and none is the start";
    }
  }

 private:
  static constexpr std::size_t forward = 0;
  static constexpr std::size_t backward = 1;
  static constexpr Id none = std::numeric_limits<Id>::max();
  static constexpr Cost far = std::numeric_limits<Cost>::max();

  /// By side.
  struct Node {
    std::array<Cost, 2> cost;
    std::array<Id, 2> parent;
  };

  /// Expands one side's cheapest positions, until a solution costs no more than `floor`.
  void advance(std::size_t side, Cost floor) {
    const auto layer = open_[side].extract(open_[side].begin());
    const Buffer<Id>& ids = layer.mapped();
    waiting_[side] -= ids.size();
    Children children(side == forward ? space_ : reversal_.space);
    std::vector<Id> parents;
    std::vector<Word> keys;
    BatchSize batch;
    for (std::size_t next = 0; next < ids.size() && best_ > floor;) {
      parents.clear();
      keys.clear();
      for (const std::size_t end = next + batch.next(ids.size() - next); next < end; ++next) {
        if (nodes_[ids[next]].cost[side] != layer.key()) continue;  // It has since been reached more cheaply.
        parents.push_back(ids[next]);
        keys.insert(keys.end(), index_.key(ids[next]), index_.key(ids[next] + 1));
      }
      children.expand(keys.data(), parents.size(), Listing::declared);
      space_.canonicalize(children.key(0), children.size());
      batch.record(parents.size(), children.size());
      meter_.visit(parents.size());
      for (std::size_t i = 0; i < children.size(); ++i) index_.prefetch(children.key(i));
      for (std::size_t i = 0, parent = 0; i < children.size(); ++i) {
        while (children.end_of(parent) <= i) ++parent;
        reach(side, children.key(i), parents[parent], add_cost(layer.key(), children.edge(i).cost));
      }
    }
  }

  void reach(std::size_t side, const Word* key, Id parent, Cost cost) {
    const auto [id, fresh] = index_.insert(key);
    if (fresh) nodes_.push_back({{far, far}, {none, none}});
    Node& node = nodes_[id];
    if (cost >= node.cost[side]) return;
    node.cost[side] = cost;
    node.parent[side] = parent;
    open_[side].try_emplace(cost, meter_).first->second.push_back(id);
    ++waiting_[side];
    if (node.cost[1 - side] < best_ - cost) {
      best_ = cost + node.cost[1 - side];
      meeting_ = id;
    }
  }

  void finish(Route& route) const {
    for (Id id = meeting_; id != none; id = nodes_[id].parent[forward]) route.path.push_back(index_.copy(id));
    std::ranges::reverse(route.path);
    Children children(space_);
    for (Id id = nodes_[meeting_].parent[backward]; id != none; id = nodes_[id].parent[backward]) {
      if (!follow(space_, children, route.path.back(), index_.copy(id))) {
        throw std::invalid_argument("a reverse move is not the undoing of a move");
      }
      route.path.push_back(index_.copy(id));
    }
    route.status = Status::solved;
    route.optimal = true;
  }

  const Space& space_;
  const Reversal& reversal_;
  Meter& meter_;
  KeyIndex index_;
  Buffer<Node> nodes_;
  std::array<std::map<Cost, Buffer<Id>>, 2> open_;
  std::array<std::size_t, 2> waiting_{};
  Cost best_ = far;
  Id meeting_ = none;
};

}  // namespace ramify::detail

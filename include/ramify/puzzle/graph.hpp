// A graph small enough to hold with all its arcs: a sample of a space, or what a page shows of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <ramify/kernel/move.hpp>
#include <set>
#include <utility>
#include <vector>

namespace ramify::detail {

struct Arc {
  std::size_t to;
  Cost cost = 1;
  bool again = false;
};

/// Nodes are numbered in the order in which they were added. `Name` tells them apart: a key, or an id.
template <class Name>
class Graph {
 public:
  struct Node {
    Name name;
    std::uint64_t depth = 0;  ///< As given when it was added.
    bool expanded = false;    ///< `arcs` holds all its moves.
    std::vector<Arc> arcs;
  };

  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](std::size_t node) const { return nodes_[node]; }
  bool contains(const Name& name) const { return numbers_.contains(name); }
  std::size_t number_of(const Name& name) const { return numbers_.at(name); }

  /// The node's number, and whether it is new.
  std::pair<std::size_t, bool> add(const Name& name, std::uint64_t depth = 0) {
    const auto [found, fresh] = numbers_.try_emplace(name, size());
    if (fresh) nodes_.push_back({name, depth, false, {}});
    return {found->second, fresh};
  }

  void set_arcs(std::size_t node, std::vector<Arc> arcs) {
    nodes_[node].arcs = std::move(arcs);
    nodes_[node].expanded = true;
  }

  /// Breadth-first search. Calls `expand(node)`, which may add nodes, on each that is not expanded, until it
  /// returns false. Returns whether it came to the end.
  template <class Expand>
  bool breadth_first(const Expand& expand) {
    for (std::size_t node = 0; node < size(); ++node) {
      if (!nodes_[node].expanded && !expand(node)) return false;
    }
    return true;
  }

  /// For each node, the arcs into it, turned round.
  std::vector<std::vector<Arc>> reversed() const {
    std::vector<std::vector<Arc>> into(size());
    for (std::size_t from = 0; from < size(); ++from) {
      for (const Arc& arc : nodes_[from].arcs) into[arc.to].push_back({from, arc.cost, arc.again});
    }
    return into;
  }

  /// Dijkstra's algorithm, backward: each node's least cost to one that `is_goal(node)`. A sum stops at the largest
  /// cost.
  template <class IsGoal>
  std::vector<std::optional<Cost>> costs_to(const IsGoal& is_goal) const {
    const auto into = reversed();
    std::vector<std::optional<Cost>> costs(size());
    std::set<std::pair<Cost, std::size_t>> open;
    for (std::size_t node = 0; node < size(); ++node) {
      if (is_goal(node)) open.emplace(0, node);
    }
    while (!open.empty()) {
      const auto [cost, node] = open.extract(open.begin()).value();
      if (costs[node]) continue;
      costs[node] = cost;
      const Cost room = std::numeric_limits<Cost>::max() - cost;
      for (const Arc& arc : into[node]) {
        if (!costs[arc.to]) open.emplace(cost + std::min(arc.cost, room), arc.to);
      }
    }
    return costs;
  }

 private:
  std::vector<Node> nodes_;
  std::map<Name, std::size_t> numbers_;
};

}  // namespace ramify::detail

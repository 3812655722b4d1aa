#include "analysis/digraph.hpp"

#include <algorithm>
#include <cstdint>

#include "analysis/counts.hpp"

namespace ramify::analysis {
namespace {

struct Node {
  BigCounts::Count ways;
  std::uint64_t waiting;  ///< Arcs into it that have not brought their ways yet.
};

/// Visits `start`, and in turn each node that `visit(node, queue)` adds. The queue tells what to fetch ahead.
template <class Visit>
std::size_t spread(const Digraph& graph, const Buffer<Node>& nodes, Id start, Meter& meter, const Visit& visit) {
  Buffer<Id> queue(meter);
  queue.push_back(start);
  for (std::size_t at = 0; at < queue.size(); ++at) {
    if (at % 256 == 0) meter.poll();
    if (at + 12 < queue.size()) {
      graph.prefetch_row(queue[at + 12]);
      graph.prefetch_arcs(queue[at + 8]);
      for (const Id target : graph.arcs(queue[at + 4])) __builtin_prefetch(&nodes[target]);
    }
    visit(queue[at], queue);
  }
  return queue.size();
}

/// Depth first, with no node twice.
Buffer<Id> complete_path(const Digraph& graph, Id start, Meter& meter) {
  Buffer<bool> seen(meter, graph.size());
  Buffer<Id> path(meter);
  path.push_back(start);
  for (; !graph.arcs(path.back()).empty(); meter.poll()) {
    seen[path.back()] = true;
    const std::span<const Id> arcs = graph.arcs(path.back());
    const auto next = std::ranges::find_if(arcs, [&](Id target) { return !seen[target]; });
    next == arcs.end() ? path.pop_back() : path.push_back(*next);
  }
  return path;
}

}  // namespace

/// A node passes its count on once all its own have arrived, and then lets it go, so few large counts live at once.
std::optional<PathCounts> count_paths(const Digraph& graph, Id start, Meter& meter) {
  meter.set_activity("counting paths");
  Buffer<Node> nodes(meter, graph.size());
  const std::size_t reached = spread(graph, nodes, start, meter, [&](Id node, Buffer<Id>& queue) {
    for (const Id target : graph.arcs(node)) {
      if (nodes[target].waiting++ == 0 && target != start) queue.push_back(target);
    }
  });
  if (nodes[start].waiting > 0) return std::nullopt;
  BigCounts counts(meter);
  BigCounts::Count all = 0;
  BigCounts::Count complete = 0;
  nodes[start].ways = 1;
  const std::size_t counted = spread(graph, nodes, start, meter, [&](Id node, Buffer<Id>& queue) {
    const BigCounts::Count ways = nodes[node].ways;
    counts.add(all, ways);
    if (graph.arcs(node).empty()) counts.add(complete, ways);
    for (const Id target : graph.arcs(node)) {
      counts.add(nodes[target].ways, ways);
      if (--nodes[target].waiting == 0) queue.push_back(target);
    }
    counts.release(ways);
  });
  if (counted < reached) return std::nullopt;
  return PathCounts{counts.decimal(all), counts.decimal(complete)};
}

/// They all lie on any one complete path: they are its nodes that no detour from an earlier one leaps over.
std::vector<Id> bottlenecks(const Digraph& graph, Id start, Meter& meter) {
  constexpr Id detoured = StateIndex::absent;
  const Buffer<Id> path = complete_path(graph, start, meter);
  const auto last = static_cast<Id>(path.size());
  Buffer<Id> marks(meter, graph.size());  // Places on the path count from 1.
  for (Id place = 1; place <= last; ++place) marks[path[place - 1]] = place;
  std::vector<Id> found;
  Buffer<Id> open(meter);
  for (Id place = 1, furthest = 0; furthest < last; ++place) {
    if (place == furthest) found.push_back(path[place - 1]);
    for (open.push_back(path[place - 1]); !open.empty() && furthest < last; meter.poll()) {
      const std::span<const Id> arcs = graph.arcs(open.back());
      open.pop_back();
      if (arcs.empty()) furthest = last;
      for (const Id target : arcs) {
        if (marks[target] == 0) {
          marks[target] = detoured;
          open.push_back(target);
        } else if (marks[target] != detoured) {
          furthest = std::max(furthest, marks[target]);
        }
      }
    }
  }
  return found;
}

}  // namespace ramify::analysis

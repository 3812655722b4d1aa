// The best-first searches on random graphs, against Bellman and Ford's method.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/model/model_space.hpp>
#include <ramify/puzzle/best_first.hpp>
#include <ramify/puzzle/bidirectional_astar.hpp>
#include <random>
#include <set>
#include <utility>
#include <vector>

namespace ramify::detail {
namespace {

constexpr Cost far = Cost{1} << 60;

/// From node 0 to `goal`, or the other way once it is reversed.
struct Graph {
  using State = std::uint64_t;

  struct Arc {
    State from;
    State to;
    Cost cost;
  };

  State start() const { return origin; }
  bool is_goal(State node) const { return node == goal; }
  Cost estimate(State node) const { return estimates[node]; }
  void moves(State node, const auto& emit) const {
    for (const Arc& arc : arcs) {
      if (arc.from == node) emit(arc.to, Move{.cost = arc.cost});
    }
  }

  std::vector<Cost> distances_to_goal() const {
    std::vector<Cost> distances(estimates.size(), far);
    distances[goal] = 0;
    for (std::size_t round = 0; round < distances.size(); ++round) {
      for (const Arc& arc : arcs) distances[arc.from] = std::min(distances[arc.from], arc.cost + distances[arc.to]);
    }
    return distances;
  }

  /// Admissible, and far from consistent.
  void guess(std::mt19937_64& random) {
    estimates = distances_to_goal();
    for (Cost& guess : estimates) guess = std::uniform_int_distribution<Cost>(0, guess)(random);
  }

  Graph reversed(std::mt19937_64& random) const {
    Graph back = *this;
    std::swap(back.origin, back.goal);
    for (Arc& arc : back.arcs) std::swap(arc.from, arc.to);
    back.guess(random);
    return back;
  }

  State origin = 0;
  State goal = 0;
  std::vector<Arc> arcs;
  std::vector<Cost> estimates;
};

Graph random_graph(std::mt19937_64& random) {
  const std::size_t nodes = 1 + (random() % 40);
  const std::uint64_t dearest = random() % 2 == 0 ? 3 : 1'000'000'000'000;
  Graph graph{.goal = random() % nodes, .arcs = {}, .estimates = std::vector<Cost>(nodes)};
  while (graph.arcs.size() < 3 * nodes) {
    graph.arcs.push_back({random() % nodes, random() % nodes, static_cast<Cost>(random() % dearest)});
  }
  graph.guess(random);
  return graph;
}

void expect_right(const Graph& graph, Route route, bool any) {
  const Cost cheapest = graph.distances_to_goal()[0];
  ASSERT_EQ(route.status, cheapest == far ? Status::unsolvable : Status::solved);
  if (cheapest == far) return;
  replay(ModelSpace(graph), route);
  EXPECT_EQ(route.optimal, !any);
  EXPECT_LE(route.at_least, cheapest);
  EXPECT_TRUE(any || route.cost == cheapest) << route.cost << " for " << cheapest;
}

TEST(BestFirst, FindsTheCheapestWayAndClaimsNoMoreThanItProves) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 1500; ++round) {
    const Graph graph = random_graph(random);
    const ModelSpace space(graph);
    for (const auto& [use_estimate, any] : {std::pair{false, false}, {true, false}, {true, true}}) {
      Meter meter;
      Route route;
      BestFirst(space, meter, use_estimate, any).run(route);
      expect_right(graph, route, any);
    }
  }
}

TEST(BestFirst, StopsAtADepthLimitShortOfTheGoal) {
  const Graph line{.goal = 3, .arcs = {{0, 1, 1}, {1, 2, 1}, {2, 3, 1}}, .estimates = {3, 2, 1, 0}};
  const ModelSpace space(line);
  Route route;
  Meter short_of_it({.depth = 1});
  EXPECT_THROW(BestFirst(space, short_of_it, true).run(route), Stopped);
  EXPECT_EQ(route.at_least, 3);
  Meter enough({.depth = 3});
  BestFirst(space, enough, true).run(route);
  EXPECT_EQ(route.path.size(), 4U);
}

TEST(BidirectionalAStar, FindsTheCheapestWayAndClaimsNoMoreThanItProves) {
  std::mt19937_64 random(2);
  for (int round = 0; round < 1500; ++round) {
    const Graph graph = random_graph(random);
    const Graph back = graph.reversed(random);
    for (const bool any : {false, true}) {
      Meter meter;
      Route route;
      BidirectionalAStar(ModelSpace(graph), ModelSpace(back), Key{graph.goal}, meter, any).run(route);
      expect_right(graph, route, any);
    }
  }
}

TEST(BucketQueue, GivesEveryIdOnceAndTheMostUrgentFirst) {
  std::mt19937_64 random(3);
  Meter meter;
  BucketQueue queue(meter);
  std::set<std::pair<Priority, Id>> held;
  for (Id id = 0; id < 30000 || !held.empty(); ++id) {
    if (id < 30000 && (held.empty() || random() % 5 < 3)) {
      const Priority urgency{static_cast<Cost>(random() % 60), static_cast<Cost>(random() % 60), id % 2};
      queue.push(urgency, id);
      held.emplace(urgency, id);
    } else {
      ASSERT_EQ(queue.urgency(), held.begin()->first);
      ASSERT_EQ(held.erase({queue.urgency(), queue.front()}), 1U);
      queue.pop();
    }
  }
  EXPECT_TRUE(queue.empty());
}

}  // namespace
}  // namespace ramify::detail

// Every search against plain brute force, on seeded random graphs, from every position.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <ramify/ramify.hpp>
#include <random>
#include <set>

namespace {

using ramify::Algorithm;
using ramify::Cost;
using ramify::Seen;
using ramify::Status;

constexpr Cost far = 1'000'000;

struct Arc {
  int to;
  Cost cost;
  bool again;
};

struct Graph {
  std::vector<std::vector<Arc>> arcs;
  std::vector<ramify::Outcome> endings;
};

/// Without `loops`, every arc goes to a higher number.
Graph random_graph(unsigned seed, bool loops, int most_cost, int most_score = 1) {
  std::mt19937 random(seed);
  const auto below = [&](int n) { return static_cast<int>(random() % static_cast<unsigned>(n)); };
  const int size = 1 + below(24);
  Graph graph;
  for (int from = 0; from < size; ++from) {
    graph.endings.push_back(below(6) == 0 ? ramify::margin(below((2 * most_score) + 1) - most_score) : ramify::ongoing);
    graph.arcs.emplace_back();
    for (int count = below(4); count > 0 && (loops || from + 1 < size); --count) {
      graph.arcs.back().push_back({loops ? below(size) : from + 1 + below(std::min(5, size - from - 1)),
                                   most_cost == 1 ? 1 : below(most_cost + 1), below(5) == 0});
    }
  }
  return graph;
}

std::vector<Cost> costs_to_goal(const Graph& graph) {
  std::vector<Cost> costs(graph.arcs.size(), far);
  for (std::size_t round = 0; round <= costs.size(); ++round) {
    for (std::size_t at = 0; at < costs.size(); ++at) {
      if (graph.endings[at].over) costs[at] = 0;
      for (const Arc& arc : graph.arcs[at]) costs[at] = std::min(costs[at], arc.cost + costs[arc.to]);
    }
  }
  return costs;
}

struct Walk {
  using State = int;
  const Graph& graph;
  State from;

  State start() const { return from; }
  void moves(State at, auto emit) const {
    for (const Arc& arc : graph.arcs[at]) emit(arc.to, {.cost = arc.cost, .again = arc.again});
  }
};

struct Maze : Walk {
  std::vector<Cost> truth;

  bool is_goal(State at) const { return graph.endings[at].over; }
  /// Admissible, and not consistent.
  Cost estimate(State at) const { return at % 2 == 0 ? truth[at] : 0; }
  bool is_dead(State at) const { return truth[at] == far && at % 3 == 0; }
};

struct OrderedMaze : Maze {
  static int progress(State at) { return at; }
};

struct Duel : Walk {
  ramify::Outcome outcome(State at) const { return graph.endings[at]; }
};

struct ScoredDuel : Duel {
  static constexpr bool scored = true;
};

template <class Puzzle>
void check_solution(const Puzzle& puzzle, const ramify::Options& options, bool cheapest) {
  const auto solution = ramify::solve(puzzle, options);
  const Cost truth = puzzle.truth[puzzle.from];
  ASSERT_EQ(solution.status, truth == far ? Status::unsolvable : Status::solved);
  if (truth == far) return;
  ASSERT_EQ(solution.path.front(), puzzle.from);
  ASSERT_TRUE(puzzle.is_goal(solution.path.back()));
  Cost total = 0;
  for (std::size_t i = 0; i < solution.moves.size(); ++i) {
    total += solution.moves[i].cost;
    ASSERT_TRUE(std::ranges::any_of(puzzle.graph.arcs[solution.path[i]], [&](const Arc& arc) {
      return arc.to == solution.path[i + 1] && arc.cost == solution.moves[i].cost;
    }));
  }
  ASSERT_EQ(solution.cost, total);
  if (cheapest || solution.optimal) ASSERT_EQ(total, truth);
  ASSERT_LE(solution.at_least, truth);
}

TEST(Puzzles, EverySearchAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    const bool unit = seed % 2 == 0;
    const Graph graph = random_graph(seed, true, unit ? 1 : 4);
    for (int from = 0; from < std::ssize(graph.arcs); ++from) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " from " << from);
      const Maze maze{{graph, from}, costs_to_goal(graph)};
      for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::dijkstra, Algorithm::astar}) {
        check_solution(maze, {.algorithm = algorithm}, true);
      }
      check_solution(maze, {.algorithm = Algorithm::bfs}, unit);
      check_solution(maze, {.algorithm = Algorithm::dfs}, false);
    }
  }
}

TEST(Puzzles, SearchesThatTrustProgressAgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 120; ++seed) {
    const bool unit = seed % 2 == 0;
    const Graph graph = random_graph(seed, false, unit ? 1 : 4);
    for (int from = 0; from < std::ssize(graph.arcs); ++from) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << " from " << from);
      const OrderedMaze maze{{{graph, from}, costs_to_goal(graph)}};
      check_solution(maze, {.algorithm = Algorithm::layered}, true);
      check_solution(maze, {.algorithm = Algorithm::bfs}, unit);
      const auto classic = ramify::solve(maze, {.algorithm = Algorithm::dfs, .seen = Seen::all});
      for (const Seen seen : {Seen::memo, Seen::none}) {
        check_solution(maze, {.algorithm = Algorithm::dfs, .seen = seen}, false);
        EXPECT_EQ(ramify::solve(maze, {.algorithm = Algorithm::dfs, .seen = seen}).path, classic.path);
      }
    }
  }
}

bool classic_search(const Maze& maze, int at, std::set<int>& seen, std::vector<int>& path) {
  if (!seen.insert(at).second) return false;
  path.push_back(at);
  if (maze.is_goal(at)) return true;
  for (const Arc& arc : maze.graph.arcs[at]) {
    if (classic_search(maze, arc.to, seen, path)) return true;
  }
  path.pop_back();
  return false;
}

RC_GTEST_PROP(Puzzles, DepthFirstIsTheClassicTemplate, (unsigned seed)) {
  const Graph graph = random_graph(seed, true, 1);
  const Maze maze{{graph, 0}, costs_to_goal(graph)};
  std::set<int> seen;
  std::vector<int> path;
  classic_search(maze, 0, seen, path);
  RC_ASSERT(ramify::solve(maze, {.algorithm = Algorithm::dfs}).path == path);
}

TEST(Puzzles, ADepthLimitStopsOnlyWhatItMust) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    const Graph graph = random_graph(seed, true, 1);
    const Maze maze{{graph, 0}, costs_to_goal(graph)};
    if (maze.truth[0] == far || maze.truth[0] == 0) continue;
    const auto length = static_cast<std::uint64_t>(maze.truth[0]);
    for (const Algorithm algorithm : {Algorithm::dfs, Algorithm::bfs, Algorithm::dijkstra, Algorithm::astar}) {
      EXPECT_EQ(ramify::solve(maze, {algorithm, {.depth = length}}).status, Status::solved) << seed;
      EXPECT_EQ(ramify::solve(maze, {algorithm, {.depth = length - 1}}).status, Status::stopped) << seed;
    }
  }
}

template <class Model>
void check_counts(const Model& model) {
  std::vector<std::uint64_t> by_depth;
  std::set<int> seen{model.from};
  for (std::set<int> layer = seen; !layer.empty();) {
    by_depth.push_back(layer.size());
    for (const int at : std::exchange(layer, {})) {
      for (const Arc& arc : model.graph.arcs[at]) {
        if (seen.insert(arc.to).second) layer.insert(arc.to);
      }
    }
  }
  EXPECT_EQ(ramify::count(model).by_depth, by_depth);
}

TEST(Counts, AgreeWithBruteForce) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Graph loops = random_graph(seed, true, 1);
    const Graph ordered = random_graph(seed, false, 1);
    check_counts(Maze{{loops, 0}, costs_to_goal(loops)});
    check_counts(OrderedMaze{{{ordered, 0}, costs_to_goal(ordered)}});
  }
}

TEST(Counts, AFalseProgressIsCaughtOrHarmless) {
  int caught = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    const Graph graph = random_graph(seed, true, 1);
    try {
      check_counts(OrderedMaze{{{graph, 0}, costs_to_goal(graph)}});
    } catch (const std::logic_error&) {
      ++caught;
    }
  }
  EXPECT_GT(caught, 0);
}

/// Round n decides the positions that end in n plies. What is never decided is a draw.
std::vector<ramify::Value> values_of(const Graph& graph) {
  std::vector<ramify::Value> values(graph.arcs.size());
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (graph.endings[at].over || graph.arcs[at].empty())
      values[at].score = graph.endings[at].over ? graph.endings[at].score : -1;
  }
  for (std::uint64_t round = 1; round <= values.size(); ++round) {
    const std::vector<ramify::Value> before = values;
    for (std::size_t at = 0; at < values.size(); ++at) {
      if (graph.endings[at].over || before[at].score != 0) continue;
      ramify::Score best = -1;
      for (const Arc& arc : graph.arcs[at]) best = std::max(best, before[arc.to].score * (arc.again ? 1 : -1));
      if (best != 0) values[at] = {best, round};
    }
  }
  return values;
}

TEST(Games, EverySearchAgreesWithBruteForce) {
  for (unsigned seed = 0; seed < 160; ++seed) {
    const bool loops = seed % 2 == 0;
    const Graph graph = random_graph(seed, loops, 1);
    const std::vector<ramify::Value> truth = values_of(graph);
    for (int from = 0; from < std::ssize(graph.arcs); ++from) {
      for (const Algorithm algorithm : {Algorithm::retrograde, loops ? Algorithm::automatic : Algorithm::minimax}) {
        const auto verdict = ramify::solve(Duel{{graph, from}}, {.algorithm = algorithm});
        ASSERT_EQ(verdict.value, truth[from]) << "seed " << seed << " from " << from;
        if (verdict.value.score != 0) ASSERT_EQ(verdict.line.size(), verdict.value.plies);
        for (const auto& rated : verdict.moves)
          ASSERT_EQ(rated.value.score, truth[rated.next].score * (rated.move.again ? 1 : -1));
      }
    }
  }
}

RC_GTEST_PROP(Games, ScoresAgreeWithBruteForce, (unsigned seed)) {
  const Graph graph = random_graph(seed, false, 1, 9);
  std::vector<ramify::Score> truth(graph.arcs.size());
  for (std::size_t at = truth.size(); at-- > 0;) {
    truth[at] = graph.arcs[at].empty() ? -1 : -far;
    for (const Arc& arc : graph.arcs[at]) truth[at] = std::max(truth[at], truth[arc.to] * (arc.again ? 1 : -1));
    if (graph.endings[at].over) truth[at] = graph.endings[at].score;
    for (const Algorithm algorithm : {Algorithm::minimax, Algorithm::retrograde}) {
      RC_ASSERT(ramify::solve(ScoredDuel{{{graph, static_cast<int>(at)}}}, {.algorithm = algorithm}).value.score ==
                truth[at]);
    }
  }
}

/// Switches that are set one at a time, in a state of three words.
struct Switches {
  struct State {
    std::uint64_t low;
    std::uint64_t high;
    std::uint64_t spare;
  };
  int count;

  static State start() { return {}; }
  bool is_goal(const State& s) const { return std::popcount(s.low) + std::popcount(s.high) == count; }
  void moves(State s, auto emit) const {
    for (int i = 0; i < count; ++i) emit({s.low | (i % 2 == 0 ? 1U << i : 0), s.high | (i % 2 == 1 ? 1U << i : 0), 0});
  }
};

TEST(Threads, OneAndManyAgree) {
  const Switches switches{16};
  const auto alone = ramify::solve(switches, {Algorithm::bfs, {.threads = 1}});
  for (const unsigned threads : {1U, 2U, 5U}) {
    const ramify::Counts census = ramify::count(switches, {.budget = {.threads = threads}});
    EXPECT_EQ(census.positions, 65536);
    EXPECT_EQ(census.by_depth[8], 12870);
    const auto solution = ramify::solve(switches, {Algorithm::bfs, {.threads = threads}});
    ASSERT_EQ(solution.path.size(), 17);
    EXPECT_TRUE(std::ranges::equal(solution.path, alone.path,
                                   [](auto a, auto b) { return a.low == b.low && a.high == b.high; }));
  }
}

TEST(Threads, EveryBudgetEndsInStopped) {
  const Switches switches{30};
  const std::stop_source source;
  source.request_stop();
  for (const Algorithm algorithm : {Algorithm::bfs, Algorithm::dijkstra}) {
    const auto squeezed = ramify::solve(switches, {algorithm, {.threads = 3, .memory = 1 << 20}});
    EXPECT_EQ(squeezed.status, Status::stopped);
    EXPECT_LE(squeezed.stats.peak_bytes, 1 << 20);
    EXPECT_EQ(ramify::solve(switches, {algorithm, {.time = std::chrono::milliseconds(1)}}).reason,
              "the time budget ran out");
    EXPECT_EQ(ramify::solve(switches, {algorithm, {.stop = source.get_token()}}).reason, "interrupted");
  }
}

}  // namespace

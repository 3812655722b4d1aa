// IDA* and bidirectional search, held to plain searches on random graphs and sliding tiles.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <ramify/plan/solve_puzzle.hpp>
#include <ramify/puzzle/redundant.hpp>
#include <random>
#include <vector>

namespace ramify::detail {
namespace {

constexpr Cost far = 1'000'000;

/// Directed, with loops, free moves, several goals or none, and an estimate that is true but inconsistent.
struct Graph {
  using State = unsigned;
  struct Arc {
    State from;
    State to;
    Cost cost;
  };
  std::vector<Arc> arcs;
  std::vector<State> ends;
  std::vector<Cost> distance;
  std::vector<Cost> guess;

  Graph(unsigned seed, unsigned size) : distance(size, far) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    for (unsigned i = 0; i < 2 * size; ++i) arcs.push_back({below(size), below(size), below(4)});
    for (unsigned i = below(3); i > 0; --i) distance[ends.emplace_back(below(size))] = 0;
    for (unsigned round = 0; round < size; ++round) {
      for (const Arc& arc : arcs) distance[arc.from] = std::min(distance[arc.from], distance[arc.to] + arc.cost);
    }
    for (const Cost truth : distance) guess.push_back(std::min<Cost>(truth, below(8)));
  }

  static State start() { return 0; }
  const std::vector<State>& goals() const { return ends; }
  bool is_goal(State state) const { return std::ranges::count(ends, state) > 0; }
  Cost estimate(State state) const { return guess[state]; }
  void moves(State state, auto emit) const {
    for (const Arc& arc : arcs) {
      if (arc.from == state) emit(arc.to, {.cost = arc.cost});
    }
  }
  void reverse_moves(State state, auto emit) const {
    for (const Arc& arc : arcs) {
      if (arc.to == state) emit(arc.from, {.cost = arc.cost});
    }
  }
};

void expect_cheapest(const Graph& graph, const Options& options) {
  const auto solution = solve(graph, options);
  ASSERT_EQ(solution.status, graph.distance[0] == far ? Status::unsolvable : Status::solved) << solution.reason;
  if (solution.status != Status::solved) return;
  EXPECT_EQ(solution.cost, graph.distance[0]);
  EXPECT_TRUE(solution.optimal);
}

TEST(RandomGraphs, CostWhatBellmanFordSays) {
  for (unsigned seed = 0; seed < 600; ++seed) {
    SCOPED_TRACE(seed);
    const Graph graph(seed, 2 + (seed % 60));
    expect_cheapest(graph, {.algorithm = Algorithm::idastar});
    expect_cheapest(graph, {.algorithm = Algorithm::bidirectional});
  }
}

TEST(RandomGraphs, CostTheSameWhenIdastarCanRememberOnlySome) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    expect_cheapest(Graph(seed, 40), {.algorithm = Algorithm::idastar, .budget = {.memory = 4000}});
  }
}

/// The 8-puzzle, as a user's struct and as a model for `descend`. The goal has tile i on square i.
struct Tiles {
  using State = std::array<std::uint8_t, 9>;
  using Node = State;
  static constexpr bool unit_cost = true;
  static constexpr unsigned probes = 2;
  State from;
  int counted_tiles = 8;

  static bool slide(State& state, unsigned direction) {
    const auto blank = static_cast<int>(std::ranges::find(state, 0) - state.begin());
    const int x = (blank % 3) + std::array{0, 1, 0, -1}.at(direction);
    const int y = (blank / 3) + std::array{1, 0, -1, 0}.at(direction);
    if (x < 0 || x > 2 || y < 0 || y > 2) return false;
    std::swap(state.at(blank), state.at((3 * y) + x));
    return true;
  }

  State start() const { return from; }
  static State goal() { return {0, 1, 2, 3, 4, 5, 6, 7, 8}; }
  static bool is_goal(const State& state) { return state == goal(); }
  static void expand(const State& state, MoveSet allowed, auto add) {
    while (allowed != 0) {
      const unsigned move = take_move(allowed);
      if (State next = state; slide(next, move)) add(move) = next;
    }
  }
  static void moves(const State& state, auto emit) {
    for (unsigned move = 0; move < 4; ++move) {
      if (State next = state; slide(next, move)) emit(next);
    }
  }
  static void reverse_moves(const State& state, auto emit) { moves(state, emit); }
  Cost estimate(const State& state, unsigned probe = 1) const {
    Cost sum = 0;
    for (int at = 0; at < 9; ++at) {
      const int tile = state.at(at);
      if (tile == 0 || tile > counted_tiles) continue;
      sum += std::abs((at % 3) - (tile % 3)) + (probe == 0 ? 0 : std::abs((at / 3) - (tile / 3)));
    }
    return sum;
  }
};

Tiles::State scrambled(unsigned seed) {
  std::mt19937 random(seed);
  Tiles::State state = Tiles::goal();
  for (unsigned step = 0; step < 20 * seed; ++step) Tiles::slide(state, random() % 4);
  return state;
}

/// One of the two positions that need 31 moves.
constexpr Tiles::State hardest{8, 0, 6, 5, 4, 7, 2, 3, 1};

MoveAutomaton tile_automaton(Meter& meter, std::size_t most_positions) {
  std::vector<Key> witnesses;
  for (std::size_t blank = 0; blank < 9; ++blank) {
    Tiles::State state = Tiles::goal();
    std::swap(state[0], state.at(blank));
    witnesses.push_back(key_of<Tiles>(state));
  }
  const PlayMove play = [](const Word* from, unsigned move, Word* to) {
    Tiles::State state = unpack<Tiles>(from);
    const bool legal = Tiles::slide(state, move);
    pack<Tiles>(state, to);
    return legal;
  };
  return find_redundant(meter, 4, witnesses, play, most_positions);
}

class TileIteration final : public IdaIteration {
 public:
  TileIteration(const Tiles& tiles, const MoveAutomaton& automaton) : tiles_(tiles), filter_(automaton.filter()) {}
  void run(IdaWorker& dive) const override {
    descend(tiles_, tiles_.from, tiles_.estimate(tiles_.from), filter_, dive);
  }

 private:
  Tiles tiles_;
  MoveFilter filter_;
};

TEST(NumberedMoves, DroppingRedundantSequencesKeepsTheFirstShortestSolution) {
  Meter meter({.threads = 1});
  const MoveAutomaton undoings = tile_automaton(meter, 100);
  const MoveAutomaton cycles = tile_automaton(meter, 20'000);
  EXPECT_EQ(undoings.filter(std::array{0U}).allowed[undoings.filter(std::array{0U}).state], 0b1011U);
  EXPECT_GT(cycles.allowed.size(), undoings.allowed.size());
  for (unsigned seed = 0; seed < 25; ++seed) {
    const Tiles tiles{scrambled(seed)};
    const auto moves = IdaStar(meter).run(TileIteration(tiles, cycles)).value();
    EXPECT_EQ(moves, IdaStar(meter).run(TileIteration(tiles, undoings)).value());
    EXPECT_EQ(moves.size(), solve(tiles, {.algorithm = Algorithm::astar}).moves.size());
    EXPECT_EQ(moves.size(), solve(tiles, {.algorithm = Algorithm::bidirectional}).moves.size());
    Tiles::State state = tiles.from;
    for (const unsigned move : moves) ASSERT_TRUE(Tiles::slide(state, move));
    EXPECT_EQ(state, Tiles::goal());
  }
}

TEST(NumberedMoves, ThreadsAndAChangeOfEstimateLeaveTheAnswerAlone) {
  Meter alone({.threads = 1});
  Meter shared({.threads = 3});
  const MoveAutomaton automaton = tile_automaton(alone, 100);
  const auto moves = IdaStar(alone).run(TileIteration({hardest}, automaton)).value();
  EXPECT_EQ(moves.size(), 31U);
  IdaStar deepening(shared);
  EXPECT_FALSE(deepening.run(TileIteration({hardest, 0}, automaton), {.nodes = 1, .sure = 12}));
  EXPECT_EQ(deepening.at_least(), 13);
  EXPECT_EQ(deepening.run(TileIteration({hardest, 5}, automaton)), moves);
}

TEST(Idastar, ThreadsFindTheSamePathInASpaceThatOutgrowsItsMemory) {
  const auto on = [](unsigned threads) {
    return solve(Tiles{hardest, 5},
                 {.algorithm = Algorithm::idastar, .budget = {.threads = threads, .memory = 60'000}});
  };
  const auto solution = on(1);
  EXPECT_EQ(solution.cost, 31);
  EXPECT_EQ(solution.path, on(3).path);
}

TEST(Searches, StopAtTheDepthLimitWithWhatTheyProved) {
  for (const Algorithm algorithm : {Algorithm::idastar, Algorithm::bidirectional}) {
    const auto solution = solve(Tiles{hardest}, {.algorithm = algorithm, .budget = {.depth = 24}});
    EXPECT_EQ(solution.status, Status::stopped);
    EXPECT_EQ(solution.at_least, 25);
    EXPECT_EQ(solve(Tiles{hardest}, {.algorithm = algorithm, .budget = {.depth = 31}}).cost, 31);
  }
}

}  // namespace
}  // namespace ramify::detail

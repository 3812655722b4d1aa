// Retrograde analysis against plain value iteration, on seeded random graphs.
#include <gtest/gtest.h>

#include <array>
#include <ramify/game/retrograde.hpp>
#include <random>
#include <vector>

namespace ramify::detail {
namespace {

struct Arc {
  unsigned to;
  bool again;
  Cost cost;
};

struct Node {
  std::vector<Arc> arcs;
  bool over = false;
  Score score = 0;  ///< If it is over or has no arc.
};

using Graph = std::vector<Node>;

/// A key is twice the node, plus the mover. B plays on a graph of its own, which may be the same.
class GraphSpace final : public Space {
 public:
  GraphSpace(Traits traits, const Graph& a, const Graph& b) : Space(traits, {0}), graphs_{&a, &b} {}

  const Node& node(Word key) const { return (*graphs_.at(key % 2))[key / 2]; }
  Word after(Word key, const Arc& arc) const {
    return (Word{2} * arc.to) + ((key % 2) ^ (traits().game && !arc.again ? 1 : 0));
  }

  void expand(const Word* keys, std::size_t count, Listing /*how*/, Sink& sink) const override {
    for (std::size_t i = 0; i < count; ++i) {
      for (const Arc& arc : node(keys[i]).arcs) {
        if (traits().game && node(keys[i]).over) break;
        if (sink.count == sink.capacity) sink.grow(sink);
        if (sink.edges != nullptr) sink.edges[sink.count] = {arc.cost, arc.again};
        sink.keys[sink.count++] = after(keys[i], arc);
      }
      if (sink.ends != nullptr) sink.ends[i] = sink.count;
    }
  }

  void evaluate(const Word* keys, std::size_t count, Questions /*asked*/, Facts* facts) const override {
    for (std::size_t i = 0; i < count; ++i) {
      facts[i] = {node(keys[i]).over, false, node(keys[i]).score, 0, static_cast<Score>(keys[i] / 2)};
    }
  }

  void canonicalize(Word* /*keys*/, std::size_t /*count*/) const override {}

 private:
  std::array<const Graph*, 2> graphs_;
};

Graph random_graph(unsigned seed, unsigned size, const Traits& traits, bool loops) {
  std::mt19937 random(seed);
  const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
  const unsigned reach = std::array{4U, 12U, size}.at(below(3));
  const unsigned rarity = 3 + below(30);
  Graph graph(size);
  for (unsigned at = 0; at < size; ++at) {
    graph[at].over = at > 3 && below(rarity) == 0;
    graph[at].score = traits.scored ? Score{below(19)} - 9 : Score{below(3)} - 1;
    for (unsigned arcs = at > 3 && below(rarity) == 0 ? 0 : 1 + below(4); arcs > 0; --arcs) {
      const unsigned to = loops && below(3) == 0 ? at - std::min(at, below(reach)) : at + 1 + below(reach);
      if (to < size) graph[at].arcs.push_back({to, traits.game && below(5) == 0, traits.unit_cost ? 1 : below(4)});
    }
  }
  return graph;
}

Value plain_game_value(const GraphSpace& space, Word key, const std::vector<Value>& values) {
  const Node& node = space.node(key);
  if (node.over || node.arcs.empty()) return {node.score, 0};
  Value best{-100, 0};
  for (const Arc& arc : node.arcs) {
    const Value value = before_move(values[space.after(key, arc)], arc.again, !space.traits().scored);
    if (is_better(value, best)) best = value;
  }
  return best;
}

Value plain_puzzle_value(const GraphSpace& space, Word key, const std::vector<Value>& values) {
  if (space.node(key).over) return {0, 0};
  Value best = no_solution;
  for (const Arc& arc : space.node(key).arcs) {
    const Value after = values[space.after(key, arc)];
    const Value value{after.score + arc.cost, after.plies + 1};
    if (after == no_solution) continue;
    if (best == no_solution || std::pair(value.score, value.plies) < std::pair(best.score, best.plies)) best = value;
  }
  return best;
}

/// Looks one move deeper each time, until nothing changes.
std::vector<Value> iterate(const GraphSpace& space, std::size_t keys) {
  std::vector<Value> values(keys, space.traits().game ? Value{} : no_solution);
  for (std::vector<Value> old; old != values;) {
    old = values;
    for (Word key = 0; key < keys; ++key) {
      values[key] = space.traits().game ? plain_game_value(space, key, old) : plain_puzzle_value(space, key, old);
    }
  }
  return values;
}

BitWeights plain_weights() {
  std::vector<Word> weights;
  weights.reserve(32);
  for (unsigned bit = 0; bit < 32; ++bit) weights.push_back(Word{1} << bit);
  return BitWeights(weights);
}

void expect_values(const GraphSpace& space, Retrograde& solved, const std::vector<Value>& expected) {
  Meter meter({.threads = 1});
  for (const Word key : list_positions(space, meter)) ASSERT_EQ(solved.value({key}), expected[key]) << "key " << key;
}

void check_graphs(const Traits& traits, bool loops, unsigned graphs = 100, unsigned size = 120, unsigned threads = 1) {
  for (unsigned seed = 0; seed < graphs; ++seed) {
    SCOPED_TRACE(seed);
    const Graph graph = random_graph(seed, size, traits, loops);
    const GraphSpace space(traits, graph, graph);
    KeyShape shape;
    if (seed % 2 == 0) shape.ranks = plain_weights();
    if (traits.game && seed % 3 == 0) shape.sides = Sides(0);
    Meter meter({.threads = threads});
    Retrograde solved(space, meter, shape);
    EXPECT_EQ(solved.index().is_ranked(), seed % 2 == 0);
    expect_values(space, solved, iterate(space, 2 * graph.size()));
  }
}

constexpr Traits game{.game = true, .unit_cost = true};

/// Each node leads to the next. With `loops`, those that win may also go back.
Graph chain(unsigned size, bool loops) {
  Graph graph(size, {{}, false, -1});
  for (unsigned at = 0; at + 1 < size; ++at) {
    graph[at].arcs.push_back({at + 1, false, 1});
    if (loops && (size - at) % 2 == 0) graph[at].arcs.push_back({at / 2, false, 1});
  }
  return graph;
}

TEST(Retrograde, GamesWithLoops) { check_graphs(game, true); }
TEST(Retrograde, GamesWithProgress) { check_graphs({.game = true, .unit_cost = true, .has_progress = true}, false); }
TEST(Retrograde, ScoredGames) { check_graphs({.game = true, .scored = true, .unit_cost = true}, false); }
TEST(Retrograde, Puzzles) { check_graphs({.unit_cost = true}, true); }
TEST(Retrograde, PuzzlesWithCostsFromZero) { check_graphs({}, true); }

TEST(Retrograde, ThreadsFindDistancesWhereMovesCanBeUndoneOrNearly) {
  Graph graph(20000);
  std::mt19937 random(1);
  graph[7].over = true;
  for (unsigned at = 0; at < 2 * graph.size(); ++at) {
    const auto to = static_cast<unsigned>(random() % graph.size());
    graph[at / 2].arcs.push_back({to, false, 1});
    graph[to].arcs.push_back({at / 2, false, 1});
  }
  for (const bool one_way : {false, true}) {
    if (one_way) graph.back().arcs.push_back({7, false, 1});
    const GraphSpace space({.unit_cost = true}, graph, graph);
    Meter meter({.threads = 4});
    Retrograde solved(space, meter);
    expect_values(space, solved, iterate(space, 2 * graph.size()));
  }
}

TEST(Retrograde, ThreadsGiveTheSameValues) {
  Graph graph(20000);
  std::mt19937 random(1);
  for (Node& node : graph) {
    node.over = &node != graph.data() && random() % 40 == 0;
    node.score = -1;
    for (int arc = 0; arc < 3; ++arc) node.arcs.push_back({static_cast<unsigned>(random() % 20000), arc == 0, 1});
  }
  const GraphSpace space(game, graph, graph);
  Meter meter({.threads = 4});
  Retrograde solved(space, meter);
  expect_values(space, solved, iterate(space, 2 * graph.size()));
}

TEST(Retrograde, ScoredGamesMayNotLoop) {
  const Graph graph{{{{0, false, 1}, {1, false, 1}}}, {{}, true, 3}};
  const GraphSpace space({.game = true, .scored = true, .unit_cost = true}, graph, graph);
  Meter meter;
  EXPECT_THROW(Retrograde(space, meter), GameLoops);
}

TEST(Retrograde, LongChainsTakeLinearWork) {
  for (const bool loops : {false, true}) {
    const Graph graph = chain(200000, loops);
    const GraphSpace space(game, graph, graph);
    Meter meter;
    EXPECT_EQ(Retrograde(space, meter).value({0}).score, 1);
  }
}

TEST(Retrograde, SweepsAloneFinishWhereLinksDoNotFit) {
  Graph graph = chain(200, false);
  for (unsigned at = 0; at < 200; at += 2) graph[at].arcs.resize(at % 20 == 0 ? 4000 : 1, {at, false, 1});
  const GraphSpace space(game, graph, graph);
  Meter meter({.threads = 1, .memory = 400000});
  Retrograde solved(space, meter);
  EXPECT_EQ(solved.value({0}), (Value{1, 199}));
}

TEST(Retrograde, SidesAreSwappedOnlyIfTheyAgreeEverywhere) {
  Graph graph = chain(6000, false);
  graph[0].arcs.push_back({2, false, 1});
  Graph other = graph;
  const GraphSpace space(game, graph, other);
  Meter meter;
  const Retrograde halved(space, meter, {std::nullopt, Sides(0)});
  EXPECT_TRUE(halved.is_one_sided());
  EXPECT_EQ(halved.index().size(), 6000);

  other.back().score = 1;
  Retrograde whole(space, meter, {std::nullopt, Sides(0)});
  EXPECT_FALSE(whole.is_one_sided());
  EXPECT_EQ(whole.value({2 * 5999}), (Value{-1, 0}));
  EXPECT_EQ(whole.value({(2 * 5999) + 1}), (Value{1, 0}));
}

TEST(Sides, SwapFieldsThatCrossWords) {
  Sides sides(0);
  sides.pair(1, 71, 70);
  Key key{Word{1} << 1, (Word{1} << 6) | (Word{1} << 8), 0};
  sides.swap(key.data(), 1, 3);
  EXPECT_EQ(key, (Key{1 | (Word{1} << 2), Word{1} << 7, Word{1} << 12}));
}

TEST(StateIndex, FindsItsKeysAndNoOthers) {
  Meter meter;
  Buffer<Word> keys(meter);
  for (Word key = 0; key < 3000; key += 3) keys.push_back(key);
  for (const bool ranked : {false, true}) {
    const StateIndex index(meter, 1, keys, ranked ? std::optional(plain_weights()) : std::nullopt);
    for (Word key = 0; key < 4000; ++key) {
      const Id id = index.find(&key);
      ASSERT_EQ(id != StateIndex::absent, key < 3000 && key % 3 == 0);
      if (id != StateIndex::absent) ASSERT_EQ(*index.key(id), key);
    }
  }
}

}  // namespace
}  // namespace ramify::detail

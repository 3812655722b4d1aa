// The analyses against plain brute force, on seeded random graphs with and without symmetry.
#include <gmpxx.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "analysis/counts.hpp"
#include "analysis/survey.hpp"

namespace ramify::analysis {
namespace {

constexpr Word images = 3;

struct Arc {
  Word to;
  Cost cost;
  bool again;
};

struct Shape {
  bool game = false;
  Word classes = 12;
  Word layer = 0;  ///< Classes in a layer. With 0 there is no order; else moves go forward.
  Word leap = 1;   ///< The most layers that a move goes forward.
  bool costs = false;
};

/// Position `images * c + i` is image i of class c. Every fourth class, the start's too, has one image only.
struct Graph {
  Graph(const Shape& wanted, unsigned seed) : shape(wanted), arcs(images * shape.classes), over(arcs.size()) {
    std::mt19937 random(seed);
    for (Word from = 0; from < shape.classes; ++from) {
      const bool ends = random() % 7 == 0 && (from > 0 || seed % 10 == 0);
      std::fill_n(over.begin() + static_cast<std::ptrdiff_t>(images * from), images, ends);
      for (Word moves = ends && shape.game ? 0 : random() % 4 + (from == 0 ? 1 : 0); moves > 0; --moves) {
        Word to = random() % shape.classes;
        if (shape.layer > 0)
          to = (((from / shape.layer) + 1 + (random() % shape.leap)) * shape.layer) + (to % shape.layer);
        const Cost cost = shape.costs ? static_cast<Cost>(random() % 3) : 1;
        if (to < shape.classes) link(from, {to, cost, random() % 5 == 0}, random() % images);
      }
    }
  }

  static bool is_fixed(Word position) { return position / images % 4 == 0; }
  static Score score(Word position) { return static_cast<Score>(position / images % 3) - 1; }

  void link(Word from, Arc arc, Word turn) {
    const Word first = images * arc.to;
    for (Word image = 0; image < images; ++image) {
      arc.to = is_fixed(first) ? first : first + ((image + turn) % images);
      arcs[(images * from) + (is_fixed(images * from) ? 0 : image)].push_back(arc);
    }
  }

  /// The fewest moves to each position in reach.
  template <class Keep>
  std::map<Word, std::size_t> reach(Word from, const Keep& keep) const {
    std::map<Word, std::size_t> depth{{from, 0}};
    std::vector<Word> queue{from};
    for (std::size_t at = 0; at < queue.size(); ++at) {
      for (const Arc& arc : arcs[queue[at]]) {
        if (keep(queue[at], arc) && depth.emplace(arc.to, depth[queue[at]] + 1).second) queue.push_back(arc.to);
      }
    }
    return depth;
  }

  /// The paths from the start: all, and those that cannot go on. None if one is longer than any without a loop.
  template <class Keep>
  std::optional<std::pair<mpz_class, mpz_class>> paths(const Keep& keep) const {
    std::pair<mpz_class, mpz_class> total;
    std::map<Word, mpz_class> ways{{0, 1}};
    for (std::size_t length = 0; !ways.empty(); ++length) {
      if (length > arcs.size()) return std::nullopt;
      std::map<Word, mpz_class> next;
      for (const auto& [from, count] : ways) {
        bool goes_on = false;
        for (const Arc& arc : arcs[from]) {
          if (keep(from, arc)) next[arc.to] += count;
          goes_on = goes_on || keep(from, arc);
        }
        total.first += count;
        if (!goes_on) total.second += count;
      }
      ways = next;
    }
    return total;
  }

  Shape shape;
  std::vector<std::vector<Arc>> arcs;
  std::vector<bool> over;
};

bool any_arc(Word /*from*/, const Arc& /*arc*/) { return true; }

class GraphSpace final : public Space {
 public:
  GraphSpace(const Graph& graph, bool folds)
      : Space({.game = graph.shape.game,
               .unit_cost = !graph.shape.costs,
               .folds = folds,
               .has_progress = graph.shape.layer > 0},
              {0}),
        graph_(graph) {}

  void expand(const Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override {
    for (std::size_t i = 0; i < count; ++i) {
      for (const Arc& arc : graph_.arcs[keys[i]]) {
        if (sink.count == sink.capacity) sink.grow(sink);
        sink.keys[sink.count] = arc.to;
        if (how == detail::Listing::folded) canonicalize(&sink.keys[sink.count], 1);
        if (sink.edges != nullptr) sink.edges[sink.count] = {arc.cost, arc.again, 0};
        ++sink.count;
      }
      if (sink.ends != nullptr) sink.ends[i] = sink.count;
    }
  }

  void evaluate(const Word* keys, std::size_t count, detail::Questions /*asked*/, Facts* facts) const override {
    for (std::size_t i = 0; i < count; ++i) {
      const auto layer = static_cast<Score>(keys[i] / images / std::max<Word>(1, graph_.shape.layer));
      facts[i] = {graph_.over[keys[i]], false, Graph::score(keys[i]), 0, layer};
    }
  }

  void canonicalize(Word* keys, std::size_t count) const override {
    for (std::size_t i = 0; i < count && traits().folds; ++i) keys[i] -= keys[i] % images;
  }

  std::uint64_t weigh(const Word* keys, std::size_t count) const override {
    std::uint64_t weight = 0;
    for (std::size_t i = 0; i < count; ++i) weight += !traits().folds || Graph::is_fixed(keys[i]) ? 1 : images;
    return weight;
  }

 private:
  const Graph& graph_;
};

Findings survey(const Graph& graph, bool folds, Budget budget = {.threads = 1, .memory = 1U << 30U}) {
  const GraphSpace space(graph, folds);
  Meter meter(std::move(budget));
  Findings findings;
  {
    const Layers strata(space, meter, findings);
    (graph.shape.game ? survey_game : survey_puzzle)(space, strata, meter, findings);
  }
  EXPECT_EQ(meter.held_bytes(), 0U);
  return findings;
}

Histogram histogram_of(const std::map<std::int64_t, std::uint64_t>& counts) {
  Histogram bars;
  for (const auto& [at, positions] : counts) bars.push_back({at, positions});
  return bars;
}

/// Checks that it can be played and is as short as can be, and returns its end.
Word end_of(const Graph& graph, const Path& path) {
  EXPECT_EQ(path.front()[0], 0U);
  for (std::size_t step = 1; step < path.size(); ++step) {
    EXPECT_GT(std::ranges::count(graph.arcs[path[step - 1][0]], path[step][0], &Arc::to), 0);
  }
  EXPECT_EQ(path.size() - 1, graph.reach(0, any_arc).at(path.back()[0]));
  return path.back()[0];
}

/// -1 at a dead end.
std::vector<Cost> plain_distances(const Graph& graph) {
  std::vector<Cost> costs(graph.arcs.size());
  for (Word at = 0; at < costs.size(); ++at) costs[at] = graph.over[at] ? 0 : -1;
  for (std::size_t round = 0; round < costs.size(); ++round) {
    for (Word at = 0; at < costs.size(); ++at) {
      for (const Arc& arc : graph.arcs[at]) {
        const Cost offer = costs[arc.to] + arc.cost;
        if (costs[arc.to] >= 0 && (costs[at] < 0 || offer < costs[at])) costs[at] = offer;
      }
    }
  }
  return costs;
}

void check_solutions(const Graph& graph, const std::vector<Cost>& costs, const PuzzleFindings& found) {
  const auto is_best = [&](Word from, const Arc& arc) {
    return !graph.over[from] && costs[arc.to] >= 0 && costs[from] == costs[arc.to] + arc.cost;
  };
  const auto paths = graph.paths(is_best);
  EXPECT_EQ(found.shortest, costs[0]);
  EXPECT_EQ(found.shortest_solutions, paths ? std::optional(paths->second.get_str()) : std::nullopt);
  std::set<Word> necks;
  for (const auto& reached : graph.reach(0, is_best)) {
    const Word neck = reached.first;
    const auto without =
        graph.reach(0, [&](Word from, const Arc& arc) { return arc.to != neck && is_best(from, arc); });
    const bool cuts = std::ranges::none_of(without, [&](const auto& other) { return graph.over[other.first]; });
    if (cuts && neck != 0 && !graph.over[neck]) necks.insert(neck);
  }
  std::set<Word> listed;
  for (const Waypoint& waypoint : found.bottlenecks) {
    listed.insert(waypoint.position[0]);
    EXPECT_EQ(waypoint.distance, costs[waypoint.position[0]]);
  }
  EXPECT_EQ(listed, necks);
  ASSERT_FALSE(found.hardest.empty());
  for (const Path& path : found.hardest) EXPECT_EQ(costs[end_of(graph, path)], found.by_distance.back().at);
}

void check_puzzle(const Graph& graph, const PuzzleFindings& found) {
  const std::vector<Cost> costs = plain_distances(graph);
  PuzzleFindings plain;
  std::map<std::int64_t, std::uint64_t> by_distance;
  std::size_t nearest = graph.arcs.size();
  for (const auto& [at, depth] : graph.reach(0, any_arc)) {
    ++(costs[at] < 0 ? plain.dead_ends : by_distance[costs[at]]);
    if (costs[at] < 0) nearest = std::min(nearest, depth);
    if (graph.over[at]) ++plain.goals;
    if (costs[at] < 0 || graph.over[at]) continue;
    plain.live_moves += graph.arcs[at].size();
    for (const Arc& arc : graph.arcs[at]) plain.ruinous_moves += costs[arc.to] < 0 ? 1U : 0U;
  }
  EXPECT_EQ(found.by_distance, histogram_of(by_distance));
  EXPECT_EQ(std::tie(found.dead_ends, found.goals, found.live_moves, found.ruinous_moves),
            std::tie(plain.dead_ends, plain.goals, plain.live_moves, plain.ruinous_moves));
  if (costs[0] < 0) {
    EXPECT_EQ(found.shortest, std::nullopt);
    EXPECT_EQ(found.shortest_solutions, "0");
    return;
  }
  check_solutions(graph, costs, found);
  ASSERT_EQ(found.nearest_dead_end.size(), plain.dead_ends == 0 ? 0 : nearest + 1);
  EXPECT_TRUE(plain.dead_ends == 0 || costs[end_of(graph, found.nearest_dead_end)] < 0);
}

/// Round n finds the positions that are won or lost in n plies.
std::vector<Value> plain_values(const Graph& graph) {
  std::vector<Value> values(graph.arcs.size());
  for (Word at = 0; at < values.size(); ++at) values[at].score = graph.arcs[at].empty() ? Graph::score(at) : 0;
  for (std::uint64_t plies = 1; plies <= values.size(); ++plies) {
    const std::vector<Value> known = values;
    for (Word at = 0; at < values.size(); ++at) {
      if (known[at].score != 0 || graph.arcs[at].empty()) continue;
      Score best = -1;
      for (const Arc& arc : graph.arcs[at]) best = std::max(best, known[arc.to].score * (arc.again ? 1 : -1));
      if (best != 0) values[at] = {best, plies};
    }
  }
  return values;
}

void check_game(const Graph& graph, const GameFindings& found) {
  const std::vector<Value> values = plain_values(graph);
  GameFindings plain;
  std::map<Score, std::map<std::int64_t, std::uint64_t>> by_plies;
  for (const auto& [at, depth] : graph.reach(0, any_arc)) {
    ++by_plies[values[at].score][static_cast<std::int64_t>(values[at].plies)];
    plain.moves += graph.arcs[at].size();
    plain.most_moves = std::max(plain.most_moves, graph.arcs[at].size());
    if (graph.arcs[at].empty()) ++plain.ends;
    if (graph.arcs[at].empty() && !graph.over[at]) ++plain.stuck;
  }
  EXPECT_EQ(found.value, values[0]);
  EXPECT_EQ(found.won, histogram_of(by_plies[1]));
  EXPECT_EQ(found.lost, histogram_of(by_plies[-1]));
  EXPECT_EQ(found.draws, by_plies[0][0]);
  EXPECT_EQ(std::tie(found.moves, found.most_moves, found.ends, found.stuck),
            std::tie(plain.moves, plain.most_moves, plain.ends, plain.stuck));
  const auto paths = graph.paths(any_arc);
  EXPECT_EQ(found.tree_nodes, paths ? paths->first.get_str() : "");
  EXPECT_EQ(found.plays, paths ? paths->second.get_str() : "");
  for (const Path& path : found.longest_wins) {
    EXPECT_EQ(values[end_of(graph, path)], (Value{1, static_cast<std::uint64_t>(found.won.back().at)}));
  }
}

void check(const Shape& shape) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    const Graph graph(shape, seed);
    for (const bool folds : {false, true}) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", folds " << folds);
      const Findings findings = survey(graph, folds);
      EXPECT_EQ(findings.positions, graph.reach(0, any_arc).size());
      EXPECT_EQ(findings.sketch.nodes.size(), findings.positions);
      EXPECT_EQ(findings.finite, graph.paths(any_arc).has_value());
      shape.game ? check_game(graph, *findings.game) : check_puzzle(graph, *findings.puzzle);
    }
  }
}

TEST(Puzzles, WithLoops) { check({}); }
TEST(Puzzles, WithCostsAndFreeLoops) { check({.costs = true}); }
TEST(Puzzles, ThatAreGraded) { check({.classes = 20, .layer = 3, .costs = true}); }
TEST(Puzzles, WhoseMovesSkipLayers) { check({.classes = 20, .layer = 2, .leap = 3, .costs = true}); }
TEST(Games, WithLoops) { check({.game = true}); }
TEST(Games, ThatAreFinite) { check({.game = true, .classes = 20, .layer = 2, .leap = 3}); }

TEST(Findings, AreTheSameOnAnyThreads) {
  for (const Shape& shape : {Shape{.classes = 30000, .costs = true}, Shape{.classes = 90000, .layer = 3000},
                             Shape{.game = true, .classes = 90000, .layer = 3000}}) {
    Graph graph(shape, 1);
    for (Word to = 0; to < 3000; ++to) graph.link(0, {shape.layer + to, 1, false}, 0);
    const Findings one = survey(graph, false);
    const Findings many = survey(graph, false, {.threads = 4});
    ASSERT_GT(one.positions, 20000U);
    const auto puzzle = [](const PuzzleFindings& found) {
      return std::tie(found.shortest_solutions, found.ruinous_moves, found.by_distance, found.hardest,
                      found.nearest_dead_end);
    };
    const auto game = [](const GameFindings& found) {
      return std::tie(found.plays, found.tree_nodes, found.moves, found.won, found.lost, found.longest_wins);
    };
    EXPECT_TRUE(shape.game ? game(*one.game) == game(*many.game) : puzzle(*one.puzzle) == puzzle(*many.puzzle));
  }
}

TEST(BigCounts, FollowBigNumbersPastEveryWordAndObeyTheBudget) {
  Meter meter({.memory = 4096});
  BigCounts counts(meter);
  BigCounts::Count older = 0;
  BigCounts::Count newer = 1;
  mpz_class fibonacci;
  const auto step = [&] {
    BigCounts::Count sum = 0;
    counts.add(sum, older);
    counts.add(sum, newer);
    counts.release(std::exchange(older, std::exchange(newer, sum)));
  };
  for (unsigned n = 2; n < 400; ++n) {
    step();
    mpz_fib_ui(fibonacci.get_mpz_t(), n);
    ASSERT_EQ(counts.decimal(newer), fibonacci.get_str());
  }
  const auto go_on = [&] {
    for (int n = 0; n < 100000; ++n) step();
  };
  EXPECT_THROW(go_on(), detail::Stopped);
}

}  // namespace
}  // namespace ramify::analysis

// Holds sweeps on disk to plain searches of seeded graphs. CTest runs it alone, and again under mpirun.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <ramify/game/retrograde.hpp>
#include <ramify/ramify.hpp>
#include <ramify/scale/table.hpp>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "scale/cluster.hpp"
#include "scale/sort.hpp"
#include "scale/values.hpp"
#include "support/files.hpp"

namespace ramify {
namespace {

using detail::Word;

constexpr std::size_t mebibyte = 1 << 20;

Word mix(Word x) {
  x = (x ^ (x >> 31) ^ 0x5bd1e995) * 0xbf58476d1ce4e5b9;
  return x ^ (x >> 29);
}

/// A directed graph on the numbers below `size`. A position is its number, spread over `Width` words.
template <std::size_t Width>
struct Graph {
  using State = std::array<Word, Width>;

  Word size;
  Word seed = 1;
  Word dearest = 0;  ///< Moves cost from 0 to this; or 1, if this is 0.
  Word goal_every = 0;
  Word reach = 0;  ///< If not 0, every move goes up, by at most this.

  static State state_of(Word number) {
    State state{number};
    for (std::size_t i = 1; i < Width; ++i) state[i] = i % 2 == 1 ? number % 5 : number * mix(number);
    return state;
  }

  State start() const { return state_of(0); }
  bool is_goal(const State& state) const { return goal_every != 0 && state[0] % goal_every == goal_every - 1; }

  void moves(const State& state, auto emit) const {
    for (Word move = 0; move < 3; ++move) {
      const Word random = mix(mix(state[0] + (seed << 32)) + move);
      const Word next = reach == 0 ? random % size : state[0] + 1 + (random % reach);
      const auto cost = static_cast<Cost>(dearest == 0 ? 1 : (random >> 40) % (dearest + 1));
      if (next < size) emit(state_of(next), {"move", cost});
    }
  }
};

struct UnitGraph : Graph<2> {
  static constexpr bool unit_cost = true;
};

struct RisingGraph : Graph<1> {
  static Word progress(const State& state) { return state[0]; }
};

/// The same graph as a game. It ends at the goals, and a move that costs nothing gives another turn.
template <bool Scored>
struct GraphGame {
  using State = Graph<1>::State;
  static constexpr bool scored = Scored;

  Graph<1> graph;

  State start() const { return graph.start(); }
  Outcome outcome(const State& state) const {
    return graph.is_goal(state) ? margin(static_cast<Score>(mix(state[0]) % (Scored ? 9 : 3)) - 1) : ongoing;
  }
  void moves(const State& state, auto emit) const {
    graph.moves(state, [&](const State& next, const Move& move) { emit(next, {.again = move.cost == 0}); });
  }
};

template <class Model>
std::vector<std::uint64_t> plain_count(const Model& model) {
  std::vector<bool> seen(model.size);
  std::vector<std::uint64_t> sizes;
  seen[0] = true;
  for (std::vector<Word> layer{0}, next; !layer.empty(); layer = std::exchange(next, {})) {
    sizes.push_back(layer.size());
    for (const Word number : layer) {
      model.moves(Model::state_of(number), [&](const typename Model::State& child, const Move&) {
        if (!seen[child[0]]) next.push_back(child[0]);
        seen[child[0]] = true;
      });
    }
  }
  return sizes;
}

template <class Model>
std::optional<Cost> plain_cheapest(const Model& model) {
  std::vector<bool> done(model.size);
  for (std::set<std::pair<Cost, Word>> open{{0, 0}}; !open.empty();) {
    const auto [cost, number] = open.extract(open.begin()).value();
    if (model.is_goal(Model::state_of(number))) return cost;
    if (done[number]) continue;
    done[number] = true;
    model.moves(Model::state_of(number), [&, paid = cost](const typename Model::State& child, const Move& move) {
      open.emplace(paid + move.cost, child[0]);
    });
  }
  return std::nullopt;
}

class Scale : public testing::Test {
 protected:
  Scale() {
    auto& cluster = detail::Cluster::world();
    cluster.together([&] {
      const auto notes = cluster.meet(detail::Packer().text(scratch_.path().string()).packed());
      root_ = detail::Unpacker(notes.front()).text();
    });
  }
  ~Scale() override {
    detail::Cluster::world().together([] {});
  }

  /// The same on every rank.
  scale::Work new_work() { return {root_ + '/' + std::to_string(folders_++)}; }

  static Options within(std::size_t mebibytes, unsigned threads = 1) {
    return {.budget = {.threads = threads, .memory = mebibytes * mebibyte}};
  }

  template <class Model>
  void expect_cheapest(const Model& model, const scale::Work& work) {
    const auto solution = scale::solve(model, work, within(16));
    const std::optional<Cost> cheapest = plain_cheapest(model);
    EXPECT_EQ(solution.status, cheapest ? Status::solved : Status::unsolvable) << "seed " << model.seed;
    EXPECT_EQ(solution.cost, cheapest.value_or(0)) << "seed " << model.seed;
    EXPECT_EQ(solution.optimal, cheapest.has_value());
  }

  /// The backward search in memory is the reference.
  template <class Model>
  void expect_values(const Model& model, const Options& options) {
    const detail::ModelSpace<Model> space(model);
    std::vector<std::pair<detail::Key, Value>> listed;
    const std::size_t words = space.words();
    const detail::ValueSink sink{
        words, [&](const Word* keys, std::size_t count, Word* codes) { std::copy_n(keys, count * words, codes); },
        [&](const Word* code, const Value& value) { listed.emplace_back(detail::Key(code, code + words), value); }};
    detail::Meter meter(options.budget);
    EXPECT_EQ(detail::list_values_at_scale(space, meter, {new_work().folder, "", ""}, sink).status, Status::solved);
    if (scale::rank() != 0) return;
    detail::Meter ample({.threads = 1});
    detail::Retrograde reference(space, ample);
    EXPECT_EQ(listed.size(), reference.index().size());
    const auto falls = [](const auto& a, const auto& b) { return a.first >= b.first; };
    EXPECT_TRUE(std::ranges::adjacent_find(listed, falls) == listed.end());
    EXPECT_EQ(std::ranges::count_if(listed, [&](const auto& one) { return reference.value(one.first) != one.second; }),
              0);
  }

 private:
  ScratchFolder scratch_;
  std::string root_;
  int folders_ = 0;
};

TEST(ScaleSort, AgreesWithAMap) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 60; ++round) {
    const std::size_t words = 1 + (random() % 4);
    const std::size_t cost_words = words > 1 ? random() % 2 : 0;
    const detail::Layout layout{words, cost_words, cost_words};
    const std::size_t count = round == 0 ? 70'000 : random() % (std::size_t{2} << (round % 12));
    std::vector<Word> masks(words, ~Word{0});
    for (Word& mask : masks) {
      for (Word thinnings = random() % 6; thinnings > 0; --thinnings) mask &= random();
    }
    std::vector<Word> records;
    std::map<detail::Key, detail::Key> least;  // By the position's words, highest first.
    for (std::size_t i = 0; i < count; ++i) {
      detail::Key record;
      for (const Word mask : masks) record.push_back(random() & mask);
      records.insert(records.end(), record.begin(), record.end());
      const detail::Key position(record.rbegin(), record.rend() - static_cast<std::ptrdiff_t>(layout.cost_words));
      auto& held = least.try_emplace(position, record).first->second;
      held = std::min(held, record);
    }
    std::vector<Word> expected;
    for (const auto& [position, record] : least) expected.insert(expected.end(), record.begin(), record.end());
    std::vector<Word> spare(records.size());
    records.resize(words * detail::sort_distinct(layout, records.data(), spare.data(), count, [] {}));
    EXPECT_EQ(records, expected) << "round " << round;
  }
}

TEST_F(Scale, CountsPastMemoryAtEveryWidth) {
  const auto expect_count = [&](const auto& graph) {
    const auto census = scale::count(graph, new_work(), within(1));
    EXPECT_EQ(census.status, Status::solved);
    EXPECT_EQ(census.by_depth, plain_count(graph));
    EXPECT_EQ(scale::count(graph, {}, within(1)).status, Status::stopped);
  };
  expect_count(Graph<1>{.size = 300'000});
  expect_count(Graph<2>{.size = 150'000});
  expect_count(Graph<9>{.size = 40'000});
}

TEST_F(Scale, ThreadsShareLongRuns) {
  const Graph<1> graph{.size = 1'500'000};
  const auto expected = plain_count(graph);
  EXPECT_EQ(scale::count(graph, new_work(), within(12, 3)).by_depth, expected);
  EXPECT_EQ(scale::count(graph, {}, within(256, 2)).by_depth, expected);
}

TEST_F(Scale, ThreadsReadRunsWithThinnedIndexes) {
  const Graph<65> graph{.size = 150'000};
  EXPECT_EQ(scale::count(graph, new_work(), within(32, 2)).by_depth, plain_count(graph));
}

TEST_F(Scale, GoesOnFromEveryLayer) {
  const RisingGraph graph{{.size = 3000, .reach = 300}};
  const auto expected = plain_count(graph);
  const scale::Work work = new_work();
  Options options = within(4);
  for (std::size_t depth = 0; depth < expected.size(); ++depth) {
    options.budget.depth = depth;
    const auto census = scale::count(graph, work, options);
    EXPECT_EQ(census.by_depth, std::vector(expected.data(), expected.data() + depth + 1));
    EXPECT_EQ(census.usage.resumed_at, depth == 0 ? std::nullopt : std::optional(depth - 1));
  }
  EXPECT_EQ(scale::count(graph, work, within(4)).by_depth, expected);
  options.budget.depth = 2;
  EXPECT_EQ(scale::count(graph, work, options).positions, expected[0] + expected[1] + expected[2]);
}

TEST_F(Scale, FindsTheSameShortestPathOnDiskAsInMemory) {
  const UnitGraph graph{{.size = 20'000, .goal_every = 9000}};
  const scale::Work work = new_work();
  const auto solution = scale::solve(graph, work, within(4));
  EXPECT_EQ(solution.cost, plain_cheapest(graph));
  EXPECT_TRUE(solution.optimal);
  EXPECT_EQ(solution.path, scale::solve(graph, {}).path);
  const auto again = scale::solve(graph, work, within(4));
  EXPECT_EQ(again.path, solution.path);
  EXPECT_EQ(again.stats.positions, 0U);
  expect_cheapest(UnitGraph{{.size = 2000}}, new_work());
}

TEST_F(Scale, SavesThinLayersTogetherWhenVeryDeep) {
  const UnitGraph chain{{.size = 120, .goal_every = 120, .reach = 1}};
  const scale::Work work = new_work();
  Options options = within(4);
  options.budget.depth = 110;
  EXPECT_EQ(scale::solve(chain, work, options).status, Status::stopped);
  const auto solution = scale::solve(chain, work, within(4));
  EXPECT_EQ(solution.usage.resumed_at, 99U);
  EXPECT_EQ(solution.cost, 119);
  EXPECT_EQ(scale::solve(chain, work, within(4)).usage.written_bytes, 0U);
}

TEST_F(Scale, FindsTheCheapestPath) {
  for (Word seed = 1; seed <= 3; ++seed) {
    expect_cheapest(Graph<1>{.size = 4000, .seed = seed, .dearest = 9, .goal_every = seed * 1500}, new_work());
    const RisingGraph rising{{.size = 1000, .seed = seed, .dearest = 5, .goal_every = 800 + seed, .reach = 150}};
    expect_cheapest(rising, new_work());
    expect_cheapest(rising, {});
  }
}

TEST_F(Scale, ListsTheValuesOfGamesAndPuzzles) {
  for (Word seed = 1; seed <= 2; ++seed) {
    expect_values(GraphGame<false>{{.size = 1500, .seed = seed, .dearest = 6, .goal_every = 4 * seed}}, within(4));
    expect_values(GraphGame<true>{{.size = 400, .seed = seed, .dearest = 6, .goal_every = 7, .reach = 90}}, within(4));
    expect_values(Graph<3>{.size = 200, .seed = seed, .dearest = 3, .goal_every = 30}, within(4));
  }
  expect_values(UnitGraph{{.size = 300}}, within(4));
}

TEST_F(Scale, ThreadsListValuesPastMemory) {
  expect_values(UnitGraph{{.size = 500'000, .goal_every = 3}}, within(8, 2));
}

TEST_F(Scale, BuildsATableOfAStruct) {
  using Game = GraphGame<false>;
  const Game game{{.size = 1500, .dearest = 6, .goal_every = 4}};
  const std::string path = new_work().folder;
  scale::Work work = new_work();
  work.name = "graph";
  const auto built = scale::build_table(game, path, work, within(4));
  ASSERT_EQ(built.status, Status::solved);
  EXPECT_EQ(built.positions, count(game).positions);
  EXPECT_EQ(built.bytes, std::filesystem::file_size(path));

  scale::Table table(game, path, "graph");
  const auto verdict = solve(game);
  EXPECT_EQ(table.find(game.start()), verdict.value);
  for (const auto& move : verdict.line) {
    EXPECT_EQ(std::abs(table.find(move.next).value().score), std::abs(verdict.value.score));
  }
  EXPECT_EQ(table.find({1500}), std::nullopt);
  EXPECT_THROW(scale::Table(game, path, "another"), std::invalid_argument);
  EXPECT_THROW(scale::Table(game.graph, path, "graph"), std::invalid_argument);
  EXPECT_THROW(scale::Table(Game{{.size = 1500, .seed = 2, .dearest = 6, .goal_every = 4}}, path, "graph"),
               std::invalid_argument);
  EXPECT_THROW(scale::build_table(game, path + "/no/folder", new_work()), std::invalid_argument);
}

TEST_F(Scale, BuildsTheSameTableOfAStructInMemoryAsOnDisk) {
  const Graph<3> graph{.size = 300, .dearest = 3, .goal_every = 30};
  const std::string on_disk = new_work().folder;
  const std::string in_memory = new_work().folder;
  scale::build_table(graph, on_disk, new_work(), within(4));
  EXPECT_EQ(scale::Table(graph, on_disk).find(graph.start()).value().score, plain_cheapest(graph));
  if (detail::Cluster::world().size() > 1) {
    EXPECT_THROW(scale::build_table(graph, in_memory), std::invalid_argument);
  } else {
    scale::build_table(graph, in_memory);
    EXPECT_EQ(read_bytes(in_memory, mebibyte), read_bytes(on_disk, mebibyte));
  }
}

TEST_F(Scale, RefusesTheFolderOfAnotherModel) {
  scale::Work work = new_work();
  const UnitGraph graph{{.size = 50}};
  scale::count(graph, work);
  EXPECT_THROW(scale::count(UnitGraph{{.size = 51}}, work), std::invalid_argument);
  EXPECT_THROW(scale::solve(graph, work), std::invalid_argument);
  EXPECT_EQ(scale::count(graph, work).by_depth, plain_count(graph));
  work.name = "second try";
  EXPECT_THROW(scale::count(graph, work), std::invalid_argument);
}

TEST_F(Scale, CatchesFalseProgress) {
  const RisingGraph circular{{.size = 500}};
  EXPECT_THROW(scale::count(circular, new_work()), std::logic_error);
  EXPECT_THROW(scale::count(circular, {}), std::logic_error);
}

TEST_F(Scale, ThreadsOfAllRanksLeaveWhenOneThrows) {
  struct Faulty : Graph<1> {
    bool is_goal(const State& state) const {
      if (state[0] == 77'777) throw std::runtime_error("a fault in the model");
      return Graph::is_goal(state);
    }
  };
  const Faulty faulty{{.size = 100'000}};
  Options options = within(16, 2);
  options.algorithm = Algorithm::bfs;
  EXPECT_THROW(scale::solve(faulty, new_work(), options), std::runtime_error);
  EXPECT_THROW(scale::solve(faulty, {}, options), std::runtime_error);
  EXPECT_EQ(scale::count(faulty, {}, options).by_depth, plain_count(faulty));
}

}  // namespace
}  // namespace ramify

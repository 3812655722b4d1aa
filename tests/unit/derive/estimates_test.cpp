// Derived estimates and reverse moves, held to a plain search of the interpreted rules.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "derive/permutation_puzzle.hpp"
#include "derive/reverse.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"

namespace ramify::derive {
namespace {

using Graph = std::map<Key, std::multiset<Key>>;

/// The parents of every position in reach of the start.
Graph parents_in(const rules::Program& program) {
  Graph parents{{program.start(), {}}};
  for (std::vector<Key> open{program.start()}; !open.empty();) {
    const Key position = open.back();
    open.pop_back();
    for (const rules::LegalMove& move : program.moves(position)) {
      if (!parents.contains(move.next)) open.push_back(move.next);
      parents[move.next].insert(position);
    }
  }
  return parents;
}

std::map<Key, Cost> distances_in(const rules::Program& program) {
  const Graph parents = parents_in(program);
  std::map<Key, Cost> distances;
  std::vector<Key> queue;
  for (const auto& [position, from] : parents) {
    if (program.is_goal(position)) distances[queue.emplace_back(position)] = 0;
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const Key& parent : parents.at(queue[i])) {
      if (distances.emplace(parent, distances[queue[i]] + 1).second) queue.push_back(parent);
    }
  }
  return distances;
}

/// A pass whose bound is below every estimate only reports the start's.
class Estimator final : public detail::MeteredWorker {
 public:
  explicit Estimator(Meter& meter) : MeteredWorker(meter) { bound = -1; }
  bool offer(const unsigned* /*moves*/, detail::Size /*length*/) override { return true; }
};

/// Checks every position, and returns how many have an exact estimate.
std::size_t count_exact(const rules::Program& program, decltype(as_slides) read, std::size_t size) {
  Meter meter;
  const GroundTask task = ground_task(program, Goals::wanted).value();
  const auto first = read(task, program.start());
  std::vector<std::unique_ptr<Abstraction>> abstractions;
  std::vector<std::vector<std::uint8_t>> tables;
  std::vector<PatternDatabase> databases;
  for (const Pattern& pattern : first->patterns(size)) {
    const Abstraction& abstraction = *abstractions.emplace_back(first->abstraction(pattern, meter));
    first->measure(abstraction, meter,
                   tables.emplace_back(abstraction.space.rows() * abstraction.space.columns()).data());
    databases.push_back({pattern, &abstraction, tables.back().data()});
  }
  const detail::MoveAutomaton automaton = first->automaton(meter, 0);
  std::size_t exact = 0;
  for (const auto& [position, distance] : distances_in(program)) {
    const auto puzzle = read(task, position);
    EXPECT_FALSE(puzzle->unsolvability_proof());
    Estimator estimator(meter);
    puzzle->iteration(databases, automaton.filter())->run(estimator);
    EXPECT_LE(estimator.next_bound, distance) << program.spell(position);
    exact += estimator.next_bound == distance ? 1U : 0U;
  }
  return exact;
}

rules::Source from_catalog(const std::string& name) {
  return {name, std::string(embedded("catalog/" + name + ".rules"))};
}

TEST(Estimates, AdditivePatternsNeverExceedTheDistance) {
  const rules::Program tiles(from_catalog("tiles"), {{"start", "1 2 3 4 5 0"}, {"width", "3"}});
  EXPECT_GT(count_exact(tiles, as_slides, 2), 10U);
  EXPECT_GT(count_exact(tiles, as_slides, 3), 10U);
  EXPECT_EQ(count_exact(tiles, as_slides, 5), 360U);
}

TEST(Estimates, TwistedPatternsNeverExceedTheDistance) {
  const rules::Program pancakes({"pancakes", read_text(TEST_FILES "/derive/pancakes.rules", 4096)},
                                {{"start", "0 1 2 3"}});
  EXPECT_GT(count_exact(pancakes, as_turns, 2), 10U);
  EXPECT_GT(count_exact(pancakes, as_turns, 3), 10U);
  EXPECT_EQ(count_exact(pancakes, as_turns, 4), 384U);
}

TEST(ReverseMoves, GiveExactlyTheParentsThatAreInReach) {
  for (const char* name : {"jugs", "hanoi", "bridge"}) {
    const rules::Program program(from_catalog(name));
    const GroundTask task = ground_task(program, Goals::skipped).value();
    const auto reverse = reverse_space(task, program.start());
    const Graph parents = parents_in(program);
    detail::Children children(*reverse);
    for (const auto& [position, expected] : parents) {
      children.expand(position.data(), 1, detail::Listing::declared);
      std::multiset<Key> found;
      for (std::size_t i = 0; i < children.size(); ++i) {
        if (parents.contains(children.copy(i))) found.insert(children.copy(i));
      }
      EXPECT_EQ(found, expected) << program.spell(position);
    }
  }
}

}  // namespace
}  // namespace ramify::derive

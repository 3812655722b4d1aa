// A program written for version 0.1.0, with every public name that it had. It must compile and pass unchanged.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <ramify/ramify.hpp>
#include <ramify/scale/scale.hpp>
#include <ramify/scale/table.hpp>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace {

using ramify::Algorithm;
using ramify::Status;

/// From 0 to 10 or -10, by steps of 1 or 3 away from 0: four moves at least.
struct Walk {
  using State = int;
  static constexpr bool unit_cost = true;

  static State start() { return 0; }
  static bool is_goal(State at) { return canonical(at) == 10; }
  static void moves(State at, auto emit) {
    for (const int step : {1, 3, -1, -3}) {
      if (at * step >= 0 && canonical(at + step) <= 11) emit(at + step, {"step"});
    }
  }
  static void reverse_moves(State at, auto emit) {
    for (const int step : {1, 3, -1, -3}) {
      if ((at - step) * step >= 0) emit(at - step);
    }
  }
  static std::array<State, 2> goals() { return {10, -10}; }
  static State canonical(State at) { return std::max(at, -at); }
  static int progress(State at) { return canonical(at); }
  static int estimate(State at) { return std::max(0, 10 - canonical(at)) / 3; }
  static bool is_dead(State at) { return canonical(at) > 10; }
};

/// A stride of 2 costs 3, so single steps are cheaper.
struct Toll {
  using State = int;
  State end;

  static State start() { return 0; }
  State goal() const { return end; }
  bool is_goal(State at) const { return at == end; }
  static void moves(State at, auto emit) {
    if (at < 4) emit(at + 1);
    if (at < 3) emit(at + 2, {.label = "stride", .cost = 3, .again = false, .prefer = 1});
  }
  static void reverse_moves(State at, auto emit) {
    if (at > 0) emit(at - 1);
    if (at > 1) emit(at - 2, ramify::Move{"stride", 3, false, 1});
  }
};

/// Take one or two; whoever cannot move loses, so the multiples of 3 do.
struct Pile {
  using State = int;

  static State start() { return 7; }
  static ramify::Outcome outcome(State /*left*/) { return ramify::ongoing; }
  static ramify::Outcome stuck(State /*left*/) { return ramify::loss; }
  static void moves(State left, auto emit) {
    for (int take = 1; take <= std::min(left, 2); ++take) emit(left - take);
  }
};

struct HintedPile : Pile {
  static ramify::Outcome outcome(State left) { return left == 0 ? ramify::loss : ramify::ongoing; }
  static ramify::Bounds bounds(State /*left*/) { return {.low = -1, .high = 1}; }
  static ramify::Bounds ratings(State /*left*/) { return {ramify::loss_in(0), ramify::win_in(0)}; }
  static auto key(State left) { return left; }
  static ramify::Score guess(State left) { return left % 3; }
  static void leaps(State left, auto take) {
    if (take(left - 1, ramify::Leap{.plies = 1, .again = false, .prefer = 0}) && left > 1) {
      take(left - 2, ramify::Leap{1, false, 0});
    }
  }
};

struct Bonus {
  using State = int;
  static constexpr bool scored = true;

  static State start() { return 0; }
  static ramify::Outcome outcome(State at) { return at == 0 ? ramify::ongoing : ramify::margin(at); }
  static void moves(State /*at*/, auto emit) {
    emit(2, {.again = true});
    emit(5);
  }
};

static_assert(ramify::Puzzle<Walk> && !ramify::Game<Walk> && ramify::Game<Pile>);
static_assert(ramify::win.over && ramify::win.score == 1 && ramify::draw.score == 0 && !ramify::ongoing.over);
static_assert(static_cast<int>(Algorithm::retrograde) == 10 && static_cast<int>(ramify::Seen::none) == 3 &&
              static_cast<int>(Status::stopped) == 2);
static_assert(ramify::name_of(Algorithm::automatic) == "auto" && ramify::name_of(Algorithm::idastar) == "idastar");

TEST(Released, Puzzles) {
  for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::bfs, Algorithm::layered, Algorithm::bidirectional,
                                    Algorithm::dijkstra, Algorithm::astar, Algorithm::idastar}) {
    const ramify::Solution<int> solution = ramify::solve(Walk{}, {.algorithm = algorithm});
    EXPECT_EQ(solution.status, Status::solved);
    EXPECT_EQ(solution.cost, ramify::Cost{4});
    EXPECT_EQ(solution.at_least, 4);
    EXPECT_TRUE(solution.optimal);
    EXPECT_EQ(solution.path.size(), 5U);
    EXPECT_STREQ(solution.moves.at(0).label, "step");
  }
  for (const ramify::Seen seen : {ramify::Seen::automatic, ramify::Seen::all, ramify::Seen::memo, ramify::Seen::none}) {
    const auto solution = ramify::solve(Walk{}, {.algorithm = Algorithm::dfs, .seen = seen, .any = true});
    EXPECT_TRUE(Walk::is_goal(solution.path.back()));
  }
  EXPECT_EQ(ramify::solve(Toll{4}).cost, 4);
  EXPECT_EQ(ramify::solve(Toll{9}).status, Status::unsolvable);
  EXPECT_THROW(ramify::solve(Walk{}, {.algorithm = Algorithm::minimax}), std::logic_error);
}

TEST(Released, Games) {
  for (const Algorithm algorithm :
       {Algorithm::automatic, Algorithm::minimax, Algorithm::alphabeta, Algorithm::retrograde}) {
    const ramify::Verdict<int> verdict = ramify::solve(Pile{}, {.algorithm = algorithm});
    EXPECT_EQ(verdict.value, (ramify::Value{.score = 1, .plies = 5}));
    const ramify::RatedMove<int>& best = verdict.line.at(0);
    EXPECT_EQ(best.next, 6);
    EXPECT_EQ(best.value, verdict.value);
    EXPECT_FALSE(best.move.again);
    EXPECT_EQ(verdict.moves.size(), 2U);
  }
  EXPECT_EQ(ramify::solve(HintedPile{}, {.algorithm = Algorithm::alphabeta}).value, (ramify::Value{1, 5}));
  EXPECT_EQ(ramify::solve(Pile{}, {.weak = true}).value.score, 1);
  EXPECT_EQ(ramify::solve(Bonus{}).value.score, 2);
}

TEST(Released, CountsAndBudgets) {
  const ramify::Budget budget{1, 1 << 26, std::chrono::seconds(600), 2, std::stop_token()};
  const ramify::Census census =
      ramify::count(Walk{}, ramify::Options{Algorithm::automatic, budget, ramify::Seen::automatic, false, false, true});
  EXPECT_EQ(census.by_depth, (std::vector<std::uint64_t>{1, 2, 3}));
  EXPECT_EQ(census.positions, 6U);
  EXPECT_EQ(std::ranges::count(census.assumes, "symmetry"), 1);

  const ramify::Result result = ramify::solve(
      Walk{}, {.algorithm = Algorithm::bfs, .budget = {.threads = 1, .memory = 0, .time = {}, .depth = 2, .stop = {}}});
  EXPECT_EQ(result.status, Status::stopped);
  EXPECT_FALSE(result.reason.empty());
  const ramify::Stats& stats = result.stats;
  EXPECT_EQ(stats.algorithm, Algorithm::bfs);
  EXPECT_TRUE(stats.why.empty() && stats.positions > 0 && stats.seconds >= 0 && stats.peak_bytes > 0);
}

TEST(Released, Scale) {
  const ramify::ScratchFolder scratch;
  const std::string folder = scratch.path().string();
  EXPECT_EQ(ramify::scale::rank(), 0U);
  const ramify::scale::Work work{.folder = folder + "/count", .name = "walk"};
  ramify::scale::count(Walk{}, work, {.budget = {.depth = 2}});
  const ramify::scale::Measured<ramify::Census> census = ramify::scale::count(Walk{}, work);
  EXPECT_EQ(census.positions, 23U);
  const ramify::scale::Usage& usage = census.usage;
  EXPECT_TRUE(usage.ranks == 1 && usage.resumed_at > 0U && usage.disk_bytes > 0 && usage.written_bytes > 0 &&
              usage.sent_bytes == 0);
  EXPECT_EQ(ramify::scale::solve(Toll{4}, {folder + "/solve"}).cost, 4);
  EXPECT_THROW(ramify::scale::count(Pile{}, work), std::invalid_argument);

  const ramify::scale::TableFile file = ramify::scale::build_table(Pile{}, folder + "/pile.table", {"", "pile"});
  EXPECT_TRUE(file.positions == 8 && file.bytes > 0);
  ramify::scale::Table table(Pile{}, folder + "/pile.table", "pile");
  EXPECT_EQ(table.find(6), (ramify::Value{-1, 4}));
  EXPECT_EQ(table.find(8), std::nullopt);
}

}  // namespace

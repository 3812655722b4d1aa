// The chooser and the runner, on made-up offers and a made-up space.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <ramify/plan/puzzle.hpp>
#include <ramify/ramify.hpp>
#include <vector>

namespace ramify::detail {
namespace {

bool takes(const Plan& made, Technique technique) {
  return std::ranges::count(made.taken, technique, &Decision::technique) > 0;
}

Offers all_offers() {
  const auto good = Offer::Fit::good;
  return {{Technique::piece_by_piece, good, "a", Algorithm::astar},
          {Technique::pattern_databases, good, "b", Algorithm::idastar},
          {Technique::beams, good, "c", Algorithm::layered},
          {Technique::depth_first_probe, good, "d", Algorithm::dfs},
          reverse_moves_offer()};
}

TEST(Chooser, TakesNothingThatLosesWhatTheQuestionNeeds) {
  const Traits traits{.unit_cost = true};
  for (const Decision& taken : plan({}, traits, all_offers(), {}).taken) {
    EXPECT_NE(facts_of(taken.technique).keeps, Keeps::any_solution) << taken.name();
  }
  EXPECT_TRUE(plan({.aim = Aim::count}, traits, all_offers(), {}).stages.empty());
  EXPECT_TRUE(plan({.at_scale = true}, traits, all_offers(), {}).stages.empty());
  EXPECT_TRUE(takes(plan({.any = true}, traits, all_offers(), {}), Technique::piece_by_piece));
  EXPECT_FALSE(takes(plan({.any = true}, traits, all_offers(), {.depth = 9}), Technique::piece_by_piece));
}

TEST(Chooser, HintsTurnNoTechniqueOffAndEveryOfferGetsAReason) {
  for (unsigned hints = 0; hints < 16; ++hints) {
    const Traits traits{.folds = (hints & 1) != 0,
                        .has_dead = (hints & 2) != 0,
                        .has_estimate = (hints & 4) != 0,
                        .has_progress = (hints & 8) != 0};
    const Plan made = plan({}, traits, all_offers(), {});
    EXPECT_EQ(made.search().algorithm, Algorithm::idastar);
    EXPECT_TRUE(takes(made, Technique::reverse_moves));
    EXPECT_EQ(made.taken.size() + made.declined.size(), all_offers().size() + 4);
    for (const Decision& declined : made.declined) EXPECT_NE(declined.reason, "");
  }
}

TEST(Chooser, ASpecialistAnswersOnlyWithTheAlgorithmAskedFor) {
  const Offers offers{{Technique::specialist, Offer::Fit::good, "fast", Algorithm::idastar}};
  EXPECT_EQ(plan({}, {}, offers, {}).plain.why, "fast");
  EXPECT_TRUE(plan({.algorithm = Algorithm::idastar}, {}, offers, {}).plain.technique);
  EXPECT_FALSE(plan({.algorithm = Algorithm::bfs}, {}, offers, {}).plain.technique);
}

/// A binary tree, whose last node is the goal.
struct Heap {
  using State = std::uint32_t;
  static constexpr bool unit_cost = true;
  static constexpr State size = (1U << 15) - 1;

  static State start() { return 1; }
  static bool is_goal(State node) { return node == size; }
  static void moves(State node, auto emit) {
    if (2 * node > size) return;
    emit(2 * node);
    emit((2 * node) + 1);
  }
};

/// Two stages, which make 1,000 nodes each and then end as `end` has them.
Route run_with_stages(unsigned threads, std::vector<std::uint64_t>& tried, bool (*end)(Route&)) {
  const Heap heap;
  const ModelSpace space(heap);
  Meter meter({.threads = threads});
  Plan made = plan({}, space.traits(), {}, {});
  made.stages = {{Algorithm::dfs, "", Technique::beams, 100, 1}, {Algorithm::dfs, "", Technique::beams, 20'000, 2}};
  const auto plain = [&](const Stage& stage, Checkpoints& checkpoints, Route& route) {
    run_search(CheckedSpace(space, checkpoints), stage.algorithm, {}, meter, route);
  };
  const auto attempt = [&](const Stage& stage, Route& route) {
    tried.push_back(stage.limit);
    meter.visit(1000);
    return stage.limit == 2 && end(route);
  };
  return run_puzzle({[&](std::uint64_t, const Route&) { return made; }, plain, attempt}, meter);
}

TEST(Runner, ThePlainSearchGoesOnAfterStagesOnAnyThreads) {
  for (const unsigned threads : {1U, 3U}) {
    for (const auto end : {+[](Route&) { return false; }, +[](Route&) -> bool { throw Stopped(Limit::memory); }}) {
      std::vector<std::uint64_t> tried;
      const Route route = run_with_stages(threads, tried, end);
      EXPECT_EQ(tried, (std::vector<std::uint64_t>{1, 2}));
      EXPECT_EQ(route.path.size(), 15);
      EXPECT_EQ(route.stats.positions, Heap::size + 2000);
    }
  }
}

TEST(Runner, AStageSettlesOrStopsAllThreads) {
  std::vector<std::uint64_t> tried;
  const Route refuted = run_with_stages(3, tried, [](Route& route) {
    route.status = Status::unsolvable;
    return true;
  });
  EXPECT_EQ(refuted.status, Status::unsolvable);
  EXPECT_EQ(refuted.stats.algorithm, Algorithm::dfs);
  const Route stopped = run_with_stages(3, tried, [](Route&) -> bool { throw Stopped(Limit::time); });
  EXPECT_EQ(stopped.reason, Stopped(Limit::time).what());
  EXPECT_GT(stopped.at_least, 10);
}

}  // namespace
}  // namespace ramify::detail

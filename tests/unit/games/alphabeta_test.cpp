// Alpha-beta against retrograde analysis, in every position of small games.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <ramify/game/choices.hpp>
#include <ramify/plan/solve_game.hpp>
#include <random>
#include <vector>

#include "games/agreement.hpp"

namespace ramify::detail {
namespace {

using testing::HasSubstr;

/// Moves lead to higher numbers, unless `loops`. Some keep the turn, and some positions are stuck.
template <bool Scored>
struct RandomGame {
  using State = std::uint32_t;
  static constexpr bool scored = Scored;

  struct Position {
    Outcome outcome;
    Score stuck = 0;
    std::vector<std::pair<State, Move>> moves;
  };
  std::vector<Position> positions;

  RandomGame(unsigned seed, State size, bool loops = false, Score unit = 1) : positions(size) {
    std::mt19937 random(seed);
    const auto below = [&](State bound) { return static_cast<State>(random() % bound); };
    const auto score = [&] { return Scored ? unit * (Score{below(41)} - 20) : Score{below(3)} - 1; };
    for (State at = 0; at < size; ++at) {
      Position& position = positions[at];
      position.stuck = score();
      if (at > 20 && below(25) == 0) position.outcome = {true, score()};
      for (State left = at > 20 && below(25) == 0 ? 0 : 1 + below(4); left > 0; --left) {
        const State next = loops && below(4) == 0 ? at - below(std::min<State>(at + 1, 8)) : at + 1 + below(size / 8);
        if (next < size) position.moves.push_back({next, {.again = below(4) == 0, .prefer = below(3)}});
      }
    }
  }

  static State start() { return 0; }
  Outcome outcome(State s) const { return positions[s].outcome; }
  Outcome stuck(State s) const { return {true, positions[s].stuck}; }
  void moves(State s, auto emit) const {
    for (const auto& [next, move] : positions[s].moves) emit(next, move);
  }
};

/// With true bounds, some tight and some not.
template <bool Scored>
struct BoundedGame : RandomGame<Scored> {
  std::vector<Bounds> known;

  explicit BoundedGame(const RandomGame<Scored>& game) : RandomGame<Scored>(game), known(game.positions.size()) {
    const ModelSpace space(game);
    Meter meter;
    Minimax exact(space, meter);
    for (std::uint32_t s = 0; s < known.size(); ++s) {
      const Score score = exact.value({s}).score;
      known[s] = {score - (s % 3), score + (s / 3 % 3)};
    }
  }

  Bounds bounds(std::uint32_t s) const { return known[s]; }
};

/// Take any number from one pile; the last to take wins.
struct Nim {
  using State = std::array<std::uint32_t, 3>;
  State piles;
  std::uint32_t most = UINT32_MAX;

  State start() const { return piles; }
  static Outcome outcome(const State& /*s*/) { return ongoing; }
  void moves(const State& s, auto emit) const {
    for (std::size_t pile = 0; pile < s.size(); ++pile) {
      for (State next = s; next[pile] > 0 && s[pile] - next[pile] < most;) {
        --next[pile];
        emit(next);
      }
    }
  }
  static State canonical(State s) {
    std::ranges::sort(s);
    return s;
  }
};

/// Five in a row on a strip of 60 cells, which no search gets through.
struct Strip {
  struct State {
    std::uint64_t mine;
    std::uint64_t theirs;
  };
  State from;

  State start() const { return from; }
  static Outcome outcome(const State& s) {
    return (s.theirs & s.theirs >> 1 & s.theirs >> 2 & s.theirs >> 3 & s.theirs >> 4) != 0 ? loss : ongoing;
  }
  static Outcome stuck(const State& /*s*/) { return draw; }
  static void moves(const State& s, auto emit) {
    for (std::uint64_t cell = 1; cell >> 60 == 0; cell <<= 1) {
      if (((s.mine | s.theirs) & cell) == 0) emit(State{s.theirs, s.mine | cell});
    }
  }
};

template <class Model>
void expect_agreement_either_way(const Model& model, const Trial& trial) {
  const ModelSpace space(model);
  expect_agreement(space, model_kernel(model), trial);
  expect_agreement(space, space_kernel(space), trial);
}

TEST(AlphaBeta, AgreesOnRandomGames) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const Trial trial{.weak = seed % 3 == 0, .table_bytes = seed % 2 == 0 ? 512 : SIZE_MAX};
    expect_agreement_either_way(RandomGame<false>(seed, 300), trial);
    expect_agreement_either_way(RandomGame<true>(seed, 300), trial);
    expect_agreement_either_way(BoundedGame(RandomGame<false>(seed, 300)), trial);
    expect_agreement_either_way(BoundedGame(RandomGame<true>(seed, 300)), trial);
  }
}

TEST(AlphaBeta, KeepsMarginsTooLargeForItsTable) {
  expect_agreement_either_way(RandomGame<true>(1, 100, false, Score{1} << 58), {});
}

TEST(AlphaBeta, AgreesOnManyThreads) {
  for (unsigned seed = 0; seed < 2; ++seed) {
    const Trial trial{.threads = 5, .table_bytes = seed == 0 ? 512 : SIZE_MAX};
    expect_agreement_either_way(RandomGame<false>(seed, 120), trial);
    expect_agreement_either_way(RandomGame<true>(seed, 120), trial);
  }
}

TEST(AlphaBeta, AgreesOnNim) {
  expect_agreement_either_way(Nim{{7, 9, 12}}, {});
  expect_agreement_either_way(Nim{{3, 4, 5}}, {.table_bytes = 1024});
}

TEST(AlphaBeta, HandsLoopsToRetrograde) {
  int handed = 0;
  for (unsigned seed = 0; seed < 30; ++seed) {
    const RandomGame<false> game(seed, 200, true);
    const auto verdict = solve(game, {.algorithm = Algorithm::alphabeta});
    EXPECT_EQ(verdict.value, solve(game, {.algorithm = Algorithm::retrograde}).value) << seed;
    handed += verdict.stats.algorithm == Algorithm::retrograde ? 1 : 0;
  }
  EXPECT_GT(handed, 20);
}

TEST(AlphaBeta, SolvesALongGameOrHandsItToMinimax) {
  const Nim game{{0, 0, 40'000}, 3};
  const ModelSpace space(game);
  for (const Algorithm asked : {Algorithm::alphabeta, Algorithm::automatic}) {
    Meter meter({.threads = 1});
    Result result;
    const auto solver = search_game(space, {.algorithm = asked}, meter, result.stats);
    EXPECT_EQ(solver->value(space.start()), (Value{-1, 20'000}));
    solver->describe(result);
    EXPECT_EQ(result.stats.algorithm, asked == Algorithm::automatic ? Algorithm::minimax : asked);
    EXPECT_LT(meter.positions(), 40 * 40'000);
  }
}

TEST(AlphaBeta, FindsAShortWinInAHugeGame) {
  const Strip game{{0b111ULL << 30, 0b10101}};
  const ModelSpace space(game);
  for (const Budget& budget : {Budget{.threads = 1}, Budget{.threads = 1, .depth = 4}}) {
    Meter meter(budget);
    EXPECT_EQ(AlphaBeta(model_kernel(game), meter, false).value(space.start()), (Value{1, 3}));
  }
}

TEST(AlphaBeta, SaysWhatItKnowsWhenStopped) {
  const auto verdict = solve(Strip{}, {.budget = {.threads = 1, .depth = 2}});
  EXPECT_EQ(verdict.status, Status::stopped);
  EXPECT_THAT(verdict.reason, HasSubstr("depth limit"));
  EXPECT_THAT(verdict.reason, testing::ContainsRegex("at worst a loss in [0-9] plies and at best a win in [0-9]"));
  EXPECT_EQ(solve(Strip{}, {.budget = {.memory = 1000}}).status, Status::stopped);
}

TEST(AlphaBeta, BlocksAThreatWhenTheTimeIsUp) {
  const Strip game{{0b1010001ULL << 29 & ~(0b1111ULL << 30), 0b1111ULL << 30}};
  const ModelSpace space(game);
  Meter meter({.time = std::chrono::seconds(0)});
  Stats stats;
  const auto solver = search_game(space, {}, meter, stats);
  EXPECT_THROW(solver->value(space.start()), Stopped);
  EXPECT_EQ(unpack<Strip>(sensible_move(space, *solver, space.start())->next.data()).theirs,
            game.from.mine | 1ULL << 34);
}

}  // namespace
}  // namespace ramify::detail

// Holds alpha-beta to retrograde analysis.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <ramify/game/choices.hpp>
#include <ramify/plan/game.hpp>
#include <utility>

namespace ramify::detail {

struct Trial {
  bool weak = false;
  unsigned threads = 1;
  std::size_t table_bytes = SIZE_MAX;
};

/// Compares the value and the best move of every position in reach.
inline void expect_agreement(const Space& space, AlphaBetaKernel kernel, const Trial& trial) {
  Meter plenty({.threads = 1});
  Retrograde exact(space, plenty);
  const Buffer<Word> keys = list_positions(space, plenty);
  Meter meter({.threads = trial.threads});
  // Threads join at once and pause all the time, so that they meet even in a small game.
  AlphaBeta search(std::move(kernel), meter, trial.weak,
                   {.most_table_bytes = trial.table_bytes, .slice = 3, .alone = 4});
  for (const Word* key = keys.begin(); key != keys.end(); key += space.words()) {
    const Key position(key, key + space.words());
    const Value expected = exact.value(position);
    const Value found = search.value(position);
    ASSERT_EQ(found, (Value{expected.score, trial.weak ? 0 : expected.plies})) << testing::PrintToString(position);
    const auto best = best_move(space, search, position, found);
    if (!best) continue;
    const auto moves = rate_moves(space, exact, position);
    const auto keeps = [&](const Choosing& move) {
      return trial.weak ? move.value.score == expected.score : move.value == expected;
    };
    ASSERT_EQ(best->move, std::ranges::find_if(moves, keeps)->move) << testing::PrintToString(position);
  }
}

}  // namespace ramify::detail

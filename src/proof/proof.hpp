// The proof of a game's value: a strategy for each player who must be shown to get it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/game/solver.hpp>
#include <vector>

#include "plan/task.hpp"

namespace ramify::proof {

using detail::Word;

/// One player's moves, by position. A position whose move is obvious is left out: see `obvious_move`.
struct Strategy {
  int player = 0;
  Score least = 0;                   ///< What it gets that player: a margin, or else 1 for a win and 0 for a draw.
  std::vector<Word> positions;       ///< Their keys, sorted.
  std::vector<std::uint16_t> moves;  ///< Places in declared order.

  /// `children` are the position's. It may be no legal move.
  std::optional<std::size_t> move(const Key& position, detail::Children& children, bool scored) const;
};

struct Proof {
  Score score = 0;  ///< For the player who moves at the start.
  /// The winner's alone, unless the game is drawn or scored.
  std::vector<Strategy> strategies;

  /// With its strategies still empty.
  static Proof of_score(const Task& task, Score score);
};

/// What play against a proof's strategies comes to.
struct Extent {
  std::uint64_t positions = 0;
  std::uint64_t plies = 0;  ///< Of the longest play against a winning strategy.
};

/// The solver's moves from the task's start. Throws `GameLoops` if, for want of distances, a win goes round in circles.
Proof prove(const Task& task, detail::GameSolver& solver, Meter& meter, Extent& extent);

/// Plays every reply to the strategies, on the reference interpreter and without hints. Throws `rules::PositionError`
/// where one fails.
Extent verify(const Task& task, const Proof& proof, Meter& meter);

/// The strategy's move, on the reference interpreter. It keeps its promise only where its own play has led.
std::optional<std::size_t> move_at(const Task& task, const Strategy& strategy, const Key& position);

}  // namespace ramify::proof

// What a position is worth when moves have several outcomes, and how a move's worth follows from theirs.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/kernel/batch.hpp>
#include <span>

namespace ramify::chance {

/// Whom a position's choice serves. A game's values are all A's, so B wants them low.
enum class Side : std::uint8_t { puzzle, first, second };

struct Worth {
  /// A game's expected score. In a puzzle, the chance of a goal; or where that is certain, the expected cost negated.
  double value = 0;
  float error = 0;  ///< Proved of each figure here.
  /// From 1, as the positions were settled. A best move with an outcome earlier in this order cannot go round for ever.
  std::uint32_t order = 0;
  // Games alone: the chances under best play.
  double win = 0;
  double draw = 0;

  /// Puzzles. A goal's value is -0.
  bool is_certain() const { return std::signbit(value); }
  double chance_of_goal() const { return is_certain() ? 1 : value; }
};

inline constexpr std::uint32_t outside = UINT32_MAX;

/// One outcome of a move.
struct Arc {
  Worth worth;
  detail::Odds odds;
  Cost cost = 0;                  ///< 0 in a game.
  std::uint32_t inner = outside;  ///< Its place in the component that is being solved, if it is in that.
  bool again = false;

  template <class Real>
  Real probability() const {
    return static_cast<Real>(odds.weight) / static_cast<Real>(odds.total);
  }
};

using Arcs = std::span<Arc>;

/// Takes the outcomes of one move from the front.
inline Arcs take_move(Arcs& arcs) {
  std::size_t size = 1;
  while (size < arcs.size() && !arcs[size].odds.first) ++size;
  const Arcs move = arcs.first(size);
  arcs = arcs.subspan(size);
  return move;
}

/// The end of a game, with the mover's score; or of a puzzle, at a goal if the score is not 0.
Worth worth_of_ending(Score score, Side side);
Worth worth_of_move(Arcs move, Side side);
/// The best of the moves' values, with an error that covers them all.
Worth best_of(std::span<const Worth> moves, Side side);
/// Whether the errors leave it open that the move is as good as the best.
bool is_as_good(const Worth& move, const Worth& best, Side side);
/// Whether endless play would lose the mover something, or else gain it something.
bool must_advance(const Worth& worth, Side side);
bool would_stall(const Worth& worth, Side side);

/// A float that is no less.
float rounded_up(long double error);
/// A chance that is known to be neither 0 nor 1, such that rounding has made it neither.
double uncertain(long double chance);

/// A worth as the mover sees it.
struct Prospect {
  double probability = 0;
  std::optional<double> expected;
  double tolerance = 0;
};

Prospect prospect_of(const Worth& worth, Side side);

}  // namespace ramify::chance

// What every game search offers: the value of a position.
#pragma once

#include <ramify/kernel/rating.hpp>
#include <ramify/model/meter.hpp>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <stdexcept>

namespace ramify::detail {

/// The value of a move for the player who makes it, from the value of the position it leads to.
inline Value before_move(Value after, bool again, bool has_distances) {
  return {again ? after.score : -after.score, has_distances && after.score != 0 ? after.plies + 1 : 0};
}

/// The winner hurries and the loser holds out.
inline bool is_better(const Value& a, const Value& b) {
  if (a.score != b.score) return a.score > b.score;
  return a.score > 0 ? a.plies < b.plies : a.plies > b.plies;
}

/// A search that needs a game without loops met one.
class GameLoops : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// How long a search may go on past its budget, to say what it knows.
inline constexpr double glance_seconds = 0.2;

class GameSolver {
 public:
  GameSolver() = default;
  GameSolver(const GameSolver&) = delete;
  GameSolver& operator=(const GameSolver&) = delete;
  virtual ~GameSolver() = default;

  /// For any position that play from the start can reach, folded or not. May throw `Stopped`.
  virtual Value value(const Key& position) = 0;
  /// Whether values carry their plies.
  virtual bool has_distances() const = 0;
  /// Names the algorithm, and the hints that the values so far rest on.
  virtual void describe(Result& result) const = 0;

  /// Whether the move to `next` gives its maker `wanted`, which no move betters. A search with cut-offs
  /// can tell that for less than the value costs.
  virtual bool achieves(const Key& next, bool again, const Value& wanted) {
    return before_move(value(next), again, has_distances()) == wanted;
  }

  /// Bounds on the position's rating, from the work done so far and at most `seconds` more. Never throws `Stopped`.
  virtual Bounds glance(const Key& /*position*/, double /*seconds*/) { return {-unbounded, unbounded}; }
};

}  // namespace ramify::detail

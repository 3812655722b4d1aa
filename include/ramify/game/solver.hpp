// What every game search offers: the value of a position.
#pragma once

#include <cstdint>
#include <optional>
#include <ramify/kernel/rating.hpp>
#include <ramify/model/meter.hpp>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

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

/// Where a long search keeps the costliest entries of its table, for a later run to go on from. The name tells one kind
/// of entry from another.
class SavedTable {
 public:
  SavedTable() = default;
  SavedTable(const SavedTable&) = delete;
  SavedTable& operator=(const SavedTable&) = delete;
  virtual ~SavedTable() = default;

  virtual std::vector<Word> load(std::string_view name) = 0;
  /// May be called from many threads at once.
  virtual bool is_due() const = 0;
  virtual void save(std::string_view name, std::span<const Word> entries) = 0;
};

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

  /// Whether the move to `next` gives its maker `wanted` or better. A search with cut-offs
  /// can tell that for less than the value costs.
  virtual bool achieves(const Key& next, bool again, const Value& wanted) {
    return !is_better(wanted, before_move(value(next), again, has_distances()));
  }
  /// The same, or nothing if that costs more than about `effort` positions.
  virtual std::optional<bool> achieves_within(const Key& next, bool again, const Value& wanted,
                                              std::uint64_t /*effort*/) {
    return achieves(next, again, wanted);
  }
  /// If it is not 0: refuting a move may cost far more than the value did, so the first best move in declared order is
  /// worth only so many positions.
  virtual std::uint64_t patience() const { return 0; }

  /// Takes what an earlier run saved, and saves there from now on. It must outlive the solver.
  virtual void resume(SavedTable& /*saved*/) {}
  /// Saves there now, as when the work ends or is stopped.
  virtual void save() {}

  /// Bounds on the position's rating, from the work done so far and at most `seconds` more. Never throws `Stopped`.
  virtual Bounds glance(const Key& /*position*/, double /*seconds*/) { return {-unbounded, unbounded}; }
};

/// Passes each question to another solver, which may know positions by other keys.
class ForwardingSolver : public GameSolver {
 public:
  Value value(const Key& position) override { return inner().value(translate(position)); }
  bool has_distances() const override { return inner().has_distances(); }
  void describe(Result& result) const override { inner().describe(result); }
  bool achieves(const Key& next, bool again, const Value& wanted) override {
    return inner().achieves(translate(next), again, wanted);
  }
  std::optional<bool> achieves_within(const Key& next, bool again, const Value& wanted, std::uint64_t effort) override {
    return inner().achieves_within(translate(next), again, wanted, effort);
  }
  std::uint64_t patience() const override { return inner().patience(); }
  void resume(SavedTable& saved) override { inner().resume(saved); }
  void save() override { inner().save(); }
  Bounds glance(const Key& position, double seconds) override { return inner().glance(translate(position), seconds); }

 private:
  virtual GameSolver& inner() const = 0;
  virtual Key translate(const Key& position) const { return position; }
};

}  // namespace ramify::detail

// The positions that a picture has met, numbered, with their moves and values worked out once and on demand.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <ramify/store/key_index.hpp>
#include <string>
#include <vector>

#include "draw/drawing.hpp"
#include "explore/model.hpp"

namespace ramify::explore {

using detail::Id;

struct Step {
  std::string label;
  Id to;
  Cost cost;
  bool again;
};

/// Under `fold`, moves to images of one position are merged. A board then stays the way round that play left it,
/// so that it can be followed from parent to child; any other position takes its canonical form, such as sorted piles.
class Positions {
 public:
  static constexpr Id start = 0;

  /// The subject and the meter must outlive it.
  Positions(const Subject& subject, Meter& meter, bool fold);
  Positions(std::unique_ptr<const Model> model, Meter& meter);

  const Model& model() const { return *model_; }
  /// These two are only for rules.
  const Subject& subject() const { return *subject_; }
  const rules::Program& program() const { return subject_->program(); }
  bool has_chance() const { return subject_ != nullptr && program().has_chance(); }
  const proof::Proof* proof() const { return subject_ != nullptr ? subject_->proof.get() : nullptr; }
  Meter& meter() const { return meter_; }

  Id id_of(const Key& key);
  Key key(Id id) const { return ids_.copy(id); }
  /// The same for positions that fold together, and for no others.
  Id family(Id id) const { return known_[id].family; }
  int mover(Id id) const { return model_->mover(key(id)); }
  /// A puzzle is over at a goal.
  Outcome outcome(Id id) const { return model_->outcome(key(id)); }

  /// In declared order. The reference stays valid.
  const std::vector<Step>& steps(Id id);
  bool has_steps(Id id) const;
  /// Puzzles: a solution from the start.
  PuzzleAnswer solve() const { return model_->solve(meter_); }
  /// The first of the cheapest steps to the family of `next`, or null.
  const Step* step_to(Id id, const Key& next);

  // Games. These ask the solver unless the game is over, and so may throw `Stopped`.
  Value value(Id id);
  /// Only if that needs no search.
  std::optional<Value> known_value(Id id) const;
  /// The first step that keeps the value, or null at the end of the game.
  const Step* best_step(Id id);
  /// After `Stopped`: the place among the legal moves of the one that the search so far favours, if it can tell.
  std::optional<std::size_t> likely_move(const Key& position);
  /// False until the solver has been asked.
  bool has_distances() const { return solver_ && solver_->has_distances(); }
  /// Names the algorithm and the hints that the values rest on, if any were asked for.
  void describe(Result& result) const;

  /// The position as a picture shows it, reached by `step` unless that is null. A finished game has its result.
  figure::Node face(Id id, const Step* step) const;
  /// The same, charged to the meter for a drawing that keeps it.
  figure::Node node(Id id, const Step* step) const;

 private:
  struct Known {
    Id family;
    std::optional<std::vector<Step>> steps;
    std::optional<Value> value;
  };

  detail::GameSolver& solver();
  std::unique_ptr<detail::Space> interpreted(backend::Folding folding, Meter& meter) const;

  const Subject* subject_ = nullptr;
  std::unique_ptr<const Model> model_;
  Meter& meter_;
  std::unique_ptr<detail::Space> folder_;  ///< Null without `fold`.
  detail::KeyIndex ids_;
  detail::KeyIndex families_;
  std::deque<Known> known_;
  Stats stats_;
  std::shared_ptr<detail::GameSolver> solver_;
};

/// The first player's score, from the mover's.
inline Score first_players(Score score, int mover) { return mover == 0 ? score : -score; }

figure::Tint tint_of(Score first_players_score);
/// "A wins", "A in 4", "B by 3" or "draw".
std::string verdict_note(const Value& value, int mover, bool scored);

}  // namespace ramify::explore

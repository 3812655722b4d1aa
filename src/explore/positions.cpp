#include "explore/positions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ramify/game/choices.hpp>
#include <set>
#include <stdexcept>
#include <utility>

#include "draw/lettering.hpp"

namespace ramify::explore {

Positions::Positions(const Subject& subject, Meter& meter, bool fold)
    : subject_(&subject),
      model_(model_of(subject)),
      meter_(meter),
      ids_(meter, subject.task.start.size()),
      families_(meter, subject.task.start.size()) {
  if (fold) folder_ = interpreted(backend::Folding::all, meter);
  id_of(subject.task.start);
}

Positions::Positions(std::unique_ptr<const Model> model, Meter& meter)
    : model_(std::move(model)), meter_(meter), ids_(meter, model_->start().size()), families_(meter, 1) {
  id_of(model_->start());
}

std::unique_ptr<detail::Space> Positions::interpreted(backend::Folding folding, Meter& meter) const {
  return backend::open_space(program(), subject_->task.start, meter,
                             {subject_->task.hints, folding, backend::Engine::interpreter});
}

Id Positions::id_of(const Key& key) {
  const Key canonical = folder_ ? folder_->folded(key) : key;
  const auto [id, fresh] = ids_.insert(folder_ && program().board().places() == 0 ? canonical.data() : key.data());
  if (fresh) known_.push_back({folder_ ? families_.insert(canonical.data()).first : id, std::nullopt, std::nullopt});
  return id;
}

const std::vector<Step>& Positions::steps(Id id) {
  if (known_[id].steps) return *known_[id].steps;
  std::vector<Step> steps;
  std::set<std::pair<Id, Cost>> reached;
  for (rules::LegalMove& move : model_->moves(key(id))) {
    const Id to = id_of(move.next);
    if (!folder_ || reached.emplace(family(to), move.cost).second) {
      steps.push_back({std::move(move.label), to, move.cost, move.again});
    }
  }
  meter_.tally(1);
  return known_[id].steps.emplace(std::move(steps));
}

bool Positions::has_steps(Id id) const {
  if (known_[id].steps) return !known_[id].steps->empty();
  return model_->is_game() ? !outcome(id).over : !model_->moves(key(id)).empty();
}

const Step* Positions::step_to(Id id, const Key& next) {
  const Id wanted = family(id_of(next));
  const Step* found = nullptr;
  for (const Step& step : steps(id)) {
    if (family(step.to) == wanted && (found == nullptr || step.cost < found->cost)) found = &step;
  }
  return found;
}

detail::GameSolver& Positions::solver() {
  if (!solver_) solver_ = model_->open_solver(meter_, stats_);
  return *solver_;
}

std::optional<Value> Positions::known_value(Id id) const {
  if (known_[id].value) return known_[id].value;
  const Outcome ending = outcome(id);
  return ending.over ? std::optional(Value{ending.score, 0}) : std::nullopt;
}

Value Positions::value(Id id) {
  const std::optional<Value> known = known_value(id);
  known_[id].value = known ? *known : solver().value(key(id));
  return *known_[id].value;
}

const Step* Positions::best_step(Id id) {
  if (steps(id).empty()) return nullptr;
  const Value wanted = value(id);
  for (const Step& step : steps(id)) {
    if (solver().achieves(key(step.to), step.again, wanted)) return &step;
  }
  throw std::invalid_argument("the symmetry is false: no move keeps the value of a folded position");
}

std::optional<std::size_t> Positions::likely_move(const Key& position) {
  Result result;
  if (solver_) solver_->describe(result);
  if (result.stats.algorithm != Algorithm::alphabeta) return std::nullopt;
  Meter unspent({.threads = 1, .memory = meter_.budget().memory});
  return detail::sensible_move(*interpreted(backend::Folding::none, unspent), *solver_, position)->move;
}

void Positions::describe(Result& result) const {
  result.stats = stats_;
  if (solver_) solver_->describe(result);
  if (folder_ && folder_->traits().folds) detail::assume(result, "symmetry");
}

figure::Node Positions::node(Id id, const Step* step) const {
  figure::Node node = face(id, step);
  meter_.charge(bytes_of(node));
  return node;
}

figure::Node Positions::face(Id id, const Step* step) const {
  const bool is_game = model_->is_game();
  const Outcome ending = outcome(id);
  const int player = mover(id);
  figure::Node node;
  node.shape = figure::Shape::card;
  if (is_game) node.shape = player == 0 ? figure::Shape::square : figure::Shape::circle;
  const std::string written = model_->write(key(id));
  model_->show(node, key(id), written);
  if (step != nullptr) node.move = step->label;
  std::string winner = "null";
  if (is_game && ending.over) {
    winner = figure::json_string(winner_name(ending.score, player));
    node.note = verdict_note({ending.score, 0}, player, model_->is_scored());
    node.payoff = std::to_string(first_players(ending.score, player));
  } else if (ending.over) {
    node.note = "goal";
    node.tint = figure::Tint::first;
  }
  node.fields = {{"position", figure::json_string(written)},
                 {"mover", is_game ? figure::json_string(player_name(player)) : "null"},
                 {"winner", winner},
                 {"move", step != nullptr ? figure::json_string(step->label) : "null"}};
  if (!is_game) node.fields.emplace_back("goal", ending.over ? "true" : "false");
  return node;
}

figure::Tint tint_of(Score first_players_score) {
  if (first_players_score == 0) return figure::Tint::even;
  return first_players_score > 0 ? figure::Tint::first : figure::Tint::second;
}

std::string verdict_note(const Value& value, int mover, bool scored) {
  if (value.score == 0) return "draw";
  const std::string winner = winner_name(value.score, mover);
  if (scored) return fmt::format("{} by {}", winner, std::abs(value.score));
  return value.plies == 0 ? winner + " wins" : fmt::format("{} in {}", winner, value.plies);
}

}  // namespace ramify::explore

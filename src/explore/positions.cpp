#include "explore/positions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <stdexcept>
#include <utility>

#include "draw/lettering.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

/// A larger board could not be read inside a node.
constexpr std::size_t most_squares = 400;

/// A square or a circle is bracket enough for `(1,2,2)`.
std::string without_brackets(const std::string& text) {
  return text.starts_with('(') && text.find(')') == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

/// A word too long for a node goes on several lines, which end at commas if it has them.
void add_line(figure::Node& node, std::string_view line) {
  constexpr std::size_t longest_whole = 30;
  constexpr std::size_t piece = 18;
  if (width_of(line) <= longest_whole) {
    node.lines.emplace_back(line);
    return;
  }
  const bool has_commas = line.find(',') != std::string_view::npos;
  node.lines.emplace_back();
  for (const std::string_view character : characters(line)) {
    const std::size_t width = width_of(node.lines.back());
    if (width >= longest_whole || (width >= piece && (!has_commas || node.lines.back().ends_with(',')))) {
      node.lines.emplace_back();
    }
    node.lines.back() += character;
  }
}

/// A picture shows a board if there is one, else the model's own notation, else what the rules show.
void add_face(figure::Node& node, const rules::Program& program, const Key& position) {
  rules::Picture picture = program.show(position);
  const std::string variables = program.spell(position);
  const bool has_board = !picture.rows.empty();
  if (has_board && picture.rows.size() * picture.rows[0].size() <= most_squares) {
    node.board = std::move(picture.rows);
  } else if (has_board || picture.lines.empty() || node.text != variables) {
    picture.lines = {node.text};
  } else if (picture.lines == std::vector{variables} && std::ranges::count(variables, '=') == 1) {
    // The name of an only variable says nothing.
    picture.lines = {variables.substr(variables.find('=') + 1)};
  }
  for (const std::string& line : picture.lines) {
    // Variables are stacked, which keeps a tree narrow.
    for (const std::string& piece : figure::wrap(figure::shortened(line, 200), line == variables ? 10 : 24)) {
      add_line(node, piece);
    }
  }
}

}  // namespace

Positions::Positions(const Subject& subject, Meter& meter, bool fold)
    : subject_(subject),
      meter_(meter),
      ids_(meter, subject.task.start.size()),
      families_(meter, subject.task.start.size()) {
  if (fold) folder_ = interpreted(rules::Folding::all);
  id_of(subject.task.start);
}

std::unique_ptr<detail::Space> Positions::interpreted(rules::Folding folding) const {
  return program().space(subject_.task.start, meter_, {subject_.task.hints, folding, rules::Engine::interpreter});
}

Id Positions::id_of(const Key& key) {
  const Key canonical = folder_ ? folder_->folded(key) : key;
  const auto [id, fresh] = ids_.insert(program().board().places() == 0 ? canonical.data() : key.data());
  if (fresh) known_.push_back({folder_ ? families_.insert(canonical.data()).first : id, std::nullopt, std::nullopt});
  return id;
}

Outcome Positions::outcome(Id id) const {
  return program().is_game() ? program().outcome(key(id)) : Outcome{program().is_goal(key(id)), 0};
}

const std::vector<Step>& Positions::steps(Id id) {
  if (known_[id].steps) return *known_[id].steps;
  std::vector<Step> steps;
  std::set<std::pair<Id, Cost>> reached;
  for (rules::LegalMove& move : program().moves(key(id))) {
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
  return program().is_game() ? !outcome(id).over : !program().moves(key(id)).empty();
}

const Step* Positions::step_to(Id id, const Key& next) {
  const Id wanted = family(id_of(next));
  const Step* found = nullptr;
  for (const Step& step : steps(id)) {
    if (family(step.to) == wanted && (found == nullptr || step.cost < found->cost)) found = &step;
  }
  return found;
}

detail::Oracle& Positions::oracle() {
  if (!oracle_) oracle_ = subject_.open_oracle(subject_.task, meter_, stats_);
  return *oracle_;
}

std::optional<Value> Positions::known_value(Id id) const {
  if (known_[id].value) return known_[id].value;
  const Outcome ending = outcome(id);
  return ending.over ? std::optional(Value{ending.score, 0}) : std::nullopt;
}

Value Positions::value(Id id) {
  const std::optional<Value> known = known_value(id);
  known_[id].value = known ? *known : oracle().value(key(id));
  return *known_[id].value;
}

const Step* Positions::best_step(Id id) {
  if (steps(id).empty()) return nullptr;
  const Value wanted = value(id);
  for (const Step& step : steps(id)) {
    if (oracle().achieves(key(step.to), step.again, wanted)) return &step;
  }
  throw std::invalid_argument("the symmetry is false: no move keeps the value of a folded position");
}

std::optional<std::size_t> Positions::likely_move(const Key& position) {
  Result result;
  if (oracle_) oracle_->describe(result);
  if (result.stats.algorithm != Algorithm::alphabeta) return std::nullopt;
  return detail::sensible_move(*interpreted(rules::Folding::none), *oracle_, position)->move;
}

void Positions::describe(Result& result) const {
  result.stats = stats_;
  if (oracle_) oracle_->describe(result);
  if (folder_ && folder_->traits().folds && std::ranges::count(result.assumes, "symmetry") == 0) {
    result.assumes.emplace_back("symmetry");
  }
}

figure::Node Positions::node(Id id, const Step* step) const {
  const bool is_game = program().is_game();
  const Outcome ending = outcome(id);
  const int player = mover(id);
  figure::Node node;
  node.shape = figure::Shape::card;
  if (is_game) node.shape = player == 0 ? figure::Shape::square : figure::Shape::circle;
  const std::string written = subject_.write(key(id));
  node.text = is_game ? without_brackets(written) : written;
  add_face(node, program(), key(id));
  if (step != nullptr) node.move = step->label;
  std::string winner = "null";
  if (is_game && ending.over) {
    winner = figure::json_string(ending.score == 0 ? "draw" : player_name(winner_of(ending.score, player)));
    node.note = verdict_note({ending.score, 0}, player, program().is_scored());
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
  const std::string winner = player_name(winner_of(value.score, mover));
  if (scored) return fmt::format("{} by {}", winner, std::abs(value.score));
  return value.plies == 0 ? winner + " wins" : fmt::format("{} in {}", winner, value.plies);
}

}  // namespace ramify::explore

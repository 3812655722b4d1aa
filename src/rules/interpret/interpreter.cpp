#include "rules/interpret/interpreter.hpp"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "rules/model/packing.hpp"
#include "support/text.hpp"

namespace ramify::rules {

Value Interpreter::evaluate(const Position& position, const Expr& expr) {
  evaluator_.look_at(position);
  return evaluator_.evaluate(expr);
}

Outcome Interpreter::outcome(const Position& position) {
  for (const Ending& ending : model_.endings) {
    if (!evaluate(position, ending.condition).truth()) continue;
    const Int score = evaluate(position, ending.score).number();
    if (score == std::numeric_limits<Int>::min())
      throw Fault("overflow: this score cannot be negated", ending.score.place);
    return margin(ending.is_margin && position.mover == 1 ? -score : score);
  }
  return ongoing;
}

detail::Facts Interpreter::facts(const Position& position, detail::Questions asked) {
  const auto wanted = [&](detail::Questions question, const std::optional<Expr>& expr) {
    return (asked & question) != 0 && expr;
  };
  const Hints& hints = model_.hints;
  detail::Facts facts{};
  if ((asked & detail::ask_ending) != 0 && model_.is_game) {
    const Outcome ended = outcome(position);
    facts.over = ended.over;
    facts.score = ended.over ? ended.score : model_.stuck_score;
  }
  if (wanted(detail::ask_ending, model_.goal)) facts.over = evaluate(position, *model_.goal).truth();
  if (wanted(detail::ask_dead, hints.dead)) facts.dead = evaluate(position, *hints.dead).truth();
  if (wanted(detail::ask_estimate, hints.estimate) && !facts.dead)
    facts.estimate = evaluate(position, *hints.estimate).number();
  if (wanted(detail::ask_progress, hints.progress)) facts.progress = evaluate(position, *hints.progress).number();
  return facts;
}

Bounds Interpreter::bounds(const Position& position) {
  const Value scores = evaluate(position, *model_.hints.bounds);
  if (scores.size() == 0) throw Fault("these bounds are false: they hold no score", model_.hints.bounds->place);
  return {scores[0].number(), scores[scores.size() - 1].number()};
}

void Interpreter::key(const Position& position, detail::Word* words) {
  for (const Expr& part : model_.hints.key) {
    const Value value = evaluate(position, part);
    if (!part.type.is(Kind::cells)) *words++ = static_cast<detail::Word>(value.number());
    for (std::size_t i = 0; part.type.is(Kind::cells) && 64 * i < model_.board.places(); ++i)
      *words++ = value.cells().word(i);
  }
}

bool Interpreter::has_move(const Position& position) {
  labels_ = Labels::skipped;
  return !for_each_legal(position, [&] {
    rolls_.clear();
    return model_.rules[made_.rule].may_reject() && !make(position);
  });
}

void Interpreter::moves(const Position& position, Labels labels, const std::function<void(const Made&)>& emit) {
  if (outcome(position).over) return;
  labels_ = labels;
  std::size_t count = 0;
  for_each_legal(position, [&] {
    rolls_.clear();
    do {
      if (!make(position)) return true;
      if (++count > most_moves) {
        throw Fault(fmt::format("a position is past the limit of 65,536 {}", model_.has_chance ? "outcomes" : "moves"),
                    model_.rules[made_.rule].place);
      }
      emit(made_);
      evaluator_.look_at(position);
    } while (next_outcome());
    return true;
  });
}

bool Interpreter::for_each_legal(const Position& position, const std::function<bool()>& visit) {
  evaluator_.look_at(position);
  for (made_.rule = 0; made_.rule < model_.rules.size(); ++made_.rule) {
    if (!bind(0, visit)) return false;
  }
  return true;
}

bool Interpreter::bind(std::size_t parameter, const std::function<bool()>& visit) {
  const Rule& rule = model_.rules[made_.rule];
  if (parameter == rule.parameters.size()) return !evaluator_.evaluate(rule.guard).truth() || visit();
  return evaluator_.for_each(rule.parameters[parameter], [&] { return bind(parameter + 1, visit); });
}

bool Interpreter::make(const Position& position) {
  made_.next = position;
  made_.cost = 1;
  made_.prefer = 0;
  made_.again = false;
  made_.odds = {};
  made_.outcome.clear();
  rolled_ = 0;
  if (labels_ == Labels::wanted) made_.label = default_label();
  last_write_.assign(model_.variables.size(), nullptr);
  evaluator_.spend(position.fields.size());
  evaluator_.look_at(made_.next);
  const Flow flow = run(model_.rules[made_.rule].body);
  evaluator_.look_at(position);
  if (flow == Flow::rejected) return false;
  for (std::size_t variable = 0; variable < last_write_.size(); ++variable) {
    if (last_write_[variable] == nullptr) continue;
    try {
      check_types(model_, model_.variables[variable], made_.next);
    } catch (const Fault& fault) {
      const std::string label = labels_ == Labels::wanted ? made_.label : default_label();
      throw Fault(fmt::format("after the move {}, {}", quote(label), fault.what()), last_write_[variable]->place);
    }
  }
  if (model_.is_game && !made_.again) made_.next.mover = 1 - position.mover;
  return true;
}

bool Interpreter::next_outcome() {
  while (!rolls_.empty() && ++rolls_.back().taken == rolls_.back().faces.size()) rolls_.pop_back();
  return !rolls_.empty();
}

void Interpreter::roll(const Statement& statement) {
  const Expr& each = statement.args[0];
  const Expr& weight = statement.args[1];
  const auto too_fine = [&] { return Fault("overflow: the odds of this move's rolls pass 64 bits", statement.place); };
  if (rolled_ == rolls_.size()) {
    Roll fresh;
    const bool is_empty = evaluator_.for_each(each, [] { return false; });
    if (is_empty) throw Fault("there is nothing to roll: this domain is empty", each.args[0].place);
    evaluator_.for_each(each, [&] {
      const Int share = evaluator_.evaluate(weight).number();
      if (share < 0) throw Fault(fmt::format("the weight is {}, but must be 0 or more", share), weight.place);
      if (__builtin_add_overflow(fresh.total, share, &fresh.total)) throw too_fine();
      if (share > 0) fresh.faces.emplace_back(evaluator_.local(each.slot), share);
      if (fresh.faces.size() > most_moves) throw Fault("a roll is past the limit of 65,536 outcomes", statement.place);
      return true;
    });
    if (fresh.total == 0) throw Fault("the weights of this roll sum to 0", weight.place);
    rolls_.push_back(std::move(fresh));
  }
  const Roll& current = rolls_[rolled_++];
  const auto& [face, share] = current.faces[current.taken];
  evaluator_.local(each.slot) = face;
  if (__builtin_mul_overflow(made_.odds.total, current.total, &made_.odds.total)) throw too_fine();
  made_.odds.weight *= share;
  made_.odds.first = made_.odds.first && current.taken == 0;
  if (labels_ == Labels::skipped) return;
  made_.outcome += fmt::format("{}{}={}", made_.outcome.empty() ? "" : " ",
                               model_.strings[static_cast<std::size_t>(statement.args[2].value.number())],
                               to_text(model_, face, each.type));
}

std::string Interpreter::default_label() {
  const Rule& rule = model_.rules[made_.rule];
  std::vector<std::string> arguments;
  arguments.reserve(rule.parameters.size());
  for (const Expr& each : rule.parameters) arguments.push_back(to_text(model_, evaluator_.local(each.slot), each.type));
  return fmt::format("{}({})", rule.name, join(arguments, ","));
}

Flow Interpreter::run(const std::vector<Statement>& body) {
  for (const Statement& statement : body) {
    if (const Flow flow = run(statement); flow != Flow::next) return flow;
  }
  return Flow::next;
}

Value& Interpreter::target(const Expr& expr) {
  if (expr.op == Op::local) return evaluator_.local(expr.slot);
  const auto element = static_cast<std::size_t>(evaluator_.evaluate(expr.args[0]).number());
  return made_.next.fields[model_.variables[expr.slot].first + element];
}

Flow Interpreter::run(const Statement& statement) {
  using Verb = Statement::Verb;
  const std::vector<Expr>& args = statement.args;
  const auto written = [&](const Expr& expr) -> Value& {
    if (expr.op == Op::read) last_write_[expr.slot] = &statement;
    return target(expr);
  };
  switch (statement.verb) {
    case Verb::let:
    case Verb::assign:
      written(args[0]) = evaluator_.evaluate(args[1]);
      break;
    case Verb::swap: {
      // Finding a field can move the locals, so a local is found last.
      const bool local_first = args[0].op == Op::local;
      Value& one = written(args[local_first ? 1 : 0]);
      std::swap(one, written(args[local_first ? 0 : 1]));
      break;
    }
    case Verb::branch: {
      std::size_t taken = 0;
      while (taken < args.size() && !evaluator_.evaluate(args[taken]).truth()) ++taken;
      return taken < statement.bodies.size() ? run(statement.bodies[taken]) : Flow::next;
    }
    case Verb::loop: {
      Flow flow = Flow::next;
      evaluator_.for_each(args[0], [&] {
        flow = run(statement.bodies[0]);
        return flow == Flow::next;
      });
      return flow == Flow::rejected ? flow : Flow::next;
    }
    case Verb::require:
      return evaluator_.evaluate(args[0]).truth() ? Flow::next : Flow::rejected;
    case Verb::leave:
      return Flow::left;
    case Verb::say:
      if (labels_ == Labels::wanted) (rolled_ == 0 ? made_.label : made_.outcome) = evaluator_.text(args);
      break;
    case Verb::roll:
      roll(statement);
      break;
    case Verb::cost:
      made_.cost = evaluator_.evaluate(args[0]).number();
      if (made_.cost < 0) throw Fault(fmt::format("the cost is {}, but must be 0 or more", made_.cost), args[0].place);
      break;
    case Verb::prefer:
      made_.prefer = evaluator_.evaluate(args[0]).number();
      break;
    case Verb::again:
      made_.again = true;
      break;
  }
  return Flow::next;
}

}  // namespace ramify::rules

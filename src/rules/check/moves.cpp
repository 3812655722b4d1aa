// Checks a `move` or a `fill`, and decides where its moves are offered.
#include <algorithm>
#include <iterator>
#include <utility>

#include "rules/check/check.hpp"
#include "rules/interpret/interpreter.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

/// Flat, since later passes test each part of a guard as soon as its parameters are bound.
Expr conjunction(ExpressionChecker& checker, Expr first, Expr second) {
  const Place place = first.place;
  std::vector<Expr> parts;
  for (Expr* part : {&first, &second}) {
    if (part->op == Op::both) {
      std::ranges::move(part->args, std::back_inserter(parts));
    } else {
      parts.push_back(std::move(*part));
    }
  }
  return checker.logic(Op::both, place, std::move(parts));
}

/// A `require` that comes before any effect joins the guard, with the `let`s above it.
void move_conditions_to_guard(ExpressionChecker& checker, Rule& rule) {
  using Verb = Statement::Verb;
  constexpr std::size_t most_lets = 100;  // Each makes the guard deeper.
  const auto is_condition = [](const Statement& statement) { return statement.verb == Verb::require; };
  std::size_t lets = 0;
  const auto effects = std::ranges::find_if(rule.body, [&](const Statement& statement) {
    if (statement.verb == Verb::let) return ++lets > most_lets;
    return !is_condition(statement) && statement.verb != Verb::say;
  });
  std::optional<Expr> tested;
  for (auto statement = std::reverse_iterator(effects); statement != rule.body.rend(); ++statement) {
    if (is_condition(*statement)) {
      tested = tested ? conjunction(checker, statement->args[0], std::move(*tested)) : statement->args[0];
    } else if (statement->verb == Verb::let && tested) {
      Expr value = statement->args[1];
      value.type = statement->args[0].type;
      tested = checker.make(Op::let, boolean_type, statement->place, operands(std::move(value), std::move(*tested)),
                            statement->args[0].slot);
    }
  }
  if (!tested) return;
  rule.body.erase(std::remove_if(rule.body.begin(), effects, is_condition), effects);
  rule.guard = conjunction(checker, std::move(rule.guard), std::move(*tested));
}

/// How many moves pass the guard, as a function of the first argument.
Function options_of(ExpressionChecker& checker, const Rule& rule) {
  const Expr one = ExpressionChecker::integer(1, rule.place);
  const std::vector<Type> parameters{rule.parameters[0].type};
  if (rule.parameters.size() == 1)
    return {parameters, checker.build(Op::choose, {}, rule.guard, one, ExpressionChecker::integer(0, rule.place))};
  if (rule.parameters.size() == 2 && rule.guard.is_constant())
    return {parameters, checker.length(rule.parameters[1].args[0])};
  ExpressionChecker::Loop loop{one, {rule.parameters.begin() + 1, rule.parameters.end()}};
  loop.clauses.push_back(rule.guard);
  return {parameters, checker.reduce(Reduction::sum, {}, rule.place, std::move(loop))};
}

/// Whether a first move fills several items at once, as a piece does that covers cells.
bool fills_several(const Model& model, const Expr& unfilled) {
  Interpreter interpreter(model, [](std::uint64_t steps) {
    if (steps > 1'000'000) throw Fault("too long");
  });
  const auto left = [&](const Position& position) {
    return Domain{{}, interpreter.evaluate(position, unfilled)}.size();
  };
  try {
    std::optional<Position> next;
    interpreter.moves(model.start, Interpreter::Labels::skipped,
                      [&](const Interpreter::Made& made) { next = made.next; });
    return next && left(model.start) - left(*next) > 1;
  } catch (const Fault&) {
    return false;  // Either order is right, and a search that meets the fault reports it with its position.
  }
}

/// Where a move fills one item, the one with the fewest moves goes first. Where it fills several, counting the moves
/// costs more than it saves, and the items along the edge of what is filled are the hard ones: so they go in order,
/// across a board's shorter side.
void choose_order(ExpressionChecker& checker, Rule& rule) {
  Model& model = checker.model();
  Expr& each = rule.parameters[0];
  const Expr unfilled = rule.unfilled.emplace(each.args[0]);
  const auto take = [&](std::string_view order) {
    each =
        checker.make(Op::each, each.type, each.place, operands(checker.library().call(order, each.place, {unfilled})));
  };
  take(unfilled.type.is(Kind::cells) && model.board.width() > model.board.height() ? "_leftmost" : "_earliest");
  if (fills_several(model, unfilled)) return;
  model.functions.push_back(options_of(checker, rule));
  checker.library().set_options(model.functions.size() - 1);
  take("_hardest");
}

}  // namespace

void check_rule(ExpressionChecker& checker, const Node& declaration) {
  Model& model = checker.model();
  const bool fills = declaration.text == "fill";
  if (fills && model.is_game) throw Fault("only a puzzle has 'fill', and this is a game", declaration.place);
  if (!model.rules.empty() && (fills || model.rules[0].unfilled))
    throw Fault("a 'fill' is a puzzle's only move, since the solver picks what to fill next", declaration.place);
  Rule rule{declaration.parts[0].text, declaration.parts[0].place, {}, {}, {}, {}};
  for (const Node& binding : declaration.parts[1].parts) {
    if (checker.scope().local(binding.text) != nullptr)
      throw Fault(quote(binding.text) + " is already a parameter", binding.place);
    rule.parameters.push_back(checker.bind(binding));
  }
  const std::vector<Node>& guard = declaration.parts[2].parts;
  rule.guard = guard.empty() ? ExpressionChecker::constant(Int{1}, boolean_type, rule.place)
                             : checker.check(guard[0], boolean_type, "a guard");
  rule.body = check_body(checker, declaration.parts[3]);
  if (fills && model.has_chance)
    throw Fault("a 'fill' cannot roll, since its order must not matter; write a 'move'", declaration.place);
  move_conditions_to_guard(checker, rule);
  model.rules.push_back(std::move(rule));
  if (fills) {
    choose_order(checker, model.rules.back());
    model.rules.back().unfilled->place.begin = declaration.place.begin;
  }
  checker.scope().drop_to(0);
}

void require_filled(ExpressionChecker& checker) {
  Model& model = checker.model();
  if (model.rules.empty() || !model.rules[0].unfilled) return;
  const Expr& unfilled = model.rules[0].unfilled.value();
  const Place place = model.goal ? model.goal->place : unfilled.place;
  Expr filled =
      unfilled.type.is_list()
          ? checker.build(Op::equal, boolean_type, checker.length(unfilled), ExpressionChecker::integer(0, place))
          : checker.build(Op::equal, boolean_type, unfilled, ExpressionChecker::constant(CellSet(), cells_type, place));
  model.goal = model.goal ? conjunction(checker, std::move(filled), std::move(*model.goal)) : std::move(filled);
  model.goal->place = place;
}

/// A domain that reads the position may fault at a goal, so the first such is made empty there.
void stop_at_goal(ExpressionChecker& checker) {
  Model& model = checker.model();
  const Expr at_goal = checker.apart(model.goal.value_or(Expr{}));
  for (Rule& rule : model.rules) {
    const auto each = std::ranges::find_if(rule.parameters, &Expr::reads_position);
    if (each == rule.parameters.end()) {
      rule.guard = conjunction(checker, checker.build(Op::negation, boolean_type, at_goal), std::move(rule.guard));
      continue;
    }
    const Expr domain = each->args[0];
    const Value nothing = domain.type.is_list() ? Value(std::vector<Value>{}) : Value(CellSet());
    each->args[0] =
        checker.make(Op::choose, domain.type, domain.place,
                     operands(at_goal, ExpressionChecker::constant(nothing, domain.type, domain.place), domain));
  }
}

}  // namespace ramify::rules

// Points scored on moves. They are summed in a variable that no rule can name, which every ending then adds.
#include <utility>

#include "rules/check/check.hpp"

namespace ramify::rules {
namespace {

constexpr Int most_points = 32767;

Expr has_no_move(ExpressionChecker& checker, Place place) {
  std::vector<Expr> legal;
  for (const Rule& rule : checker.model().rules) {
    if (rule.may_reject())
      throw Fault("in a game that scores on moves, a 'require' comes before the move's effects", rule.place);
    ExpressionChecker::Loop loop{rule.guard, rule.parameters};
    legal.push_back(loop.clauses.empty() ? rule.guard
                                         : checker.reduce(Reduction::any, boolean_type, place, std::move(loop)));
  }
  return checker.build(Op::negation, boolean_type, checker.logic(Op::either, place, std::move(legal)));
}

/// The score of a player who is stuck is a constant, so an ending takes its place.
void add_stuck_ending(ExpressionChecker& checker, Place first_score) {
  Model& model = checker.model();
  const Place place = model.stuck_text.value_or(first_score);
  Expr stuck = has_no_move(checker, place);
  const Expr nothing = ExpressionChecker::integer(0, place);
  if (model.stuck_text) {
    model.endings.push_back(
        {std::move(stuck), for_mover(checker, ExpressionChecker::integer(model.stuck_score, place)), true, place});
  } else if (model.endings.empty()) {
    model.endings.push_back({std::move(stuck), nothing, true, place});
  } else {
    // It has no line of its own to be reported by, so it joins the last.
    Ending& last = model.endings.back();
    last.score = checker.build(Op::choose, {}, last.condition, std::move(last.score), nothing);
    last.condition = checker.logic(Op::either, place, operands(std::move(last.condition), std::move(stuck)));
  }
  if (!std::exchange(model.stuck_text, std::nullopt)) model.stuck_score = 0;
}

}  // namespace

void add_points(ExpressionChecker& checker, Range range, Place place) {
  Model& model = checker.model();
  model.points = model.variables.size();
  Variable& variable = model.variables.emplace_back();
  variable.name = "points";
  variable.place = place;
  variable.domain = Range{0, 0};
  variable.ranges = {range};
  variable.first = model.start.fields.size();
  model.start.fields.emplace_back(Int{0});
}

Expr read_points(ExpressionChecker& checker, Place place) {
  const std::optional<std::size_t>& points = checker.model().points;
  if (!points) add_points(checker, {-most_points, most_points}, place);
  return checker.make(Op::read, {}, place, {ExpressionChecker::integer(0, place)}, points.value_or(0));
}

Expr for_mover(ExpressionChecker& checker, Expr amount) {
  const Place place = amount.place;
  Expr sign = checker.build(Op::subtract, {}, ExpressionChecker::integer(1, place),
                            checker.times(checker.make(Op::mover, {Kind::player}, place, {}), 2, false));
  return checker.build(Op::multiply, {}, std::move(amount), std::move(sign));
}

void count_points(ExpressionChecker& checker) {
  Model& model = checker.model();
  if (!model.points) return;
  const Place place = model.variables[*model.points].place;
  const Expr points = read_points(checker, place);
  model.is_scored = true;
  for (Ending& ending : model.endings) {
    if (!std::exchange(ending.is_margin, true)) ending.score = for_mover(checker, std::move(ending.score));
  }
  add_stuck_ending(checker, place);
  for (Ending& ending : model.endings) ending.score = checker.plus(std::move(ending.score), points);
  if (std::optional<Expr>& bounds = model.hints.bounds) {
    const auto end = [&](std::size_t at, std::string_view function) {
      Expr score =
          bounds->op == Op::range ? bounds->args[at] : checker.library().call(function, bounds->place, {*bounds});
      return checker.plus(std::move(score), for_mover(checker, points));
    };
    bounds = checker.make(Op::range, bounds->type, bounds->place, operands(end(0, "_front"), end(1, "last")));
  }
  if (model.shows.empty()) return;
  const Expr title = ExpressionChecker::constant(checker.intern("points="), {Kind::string}, place);
  model.shows.push_back({{title, points}, std::nullopt, {}, {}});
}

}  // namespace ramify::rules

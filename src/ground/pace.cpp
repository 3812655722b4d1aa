#include "ground/pace.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

namespace ramify::rules {
namespace {

/// A variable that is no array, as a number or as the size of a set, times 1 or -1, plus any constant.
struct Gauge {
  std::size_t variable;
  Int sign;
};

std::optional<Gauge> gauge_of(const Model& model, const Expr& written) {
  const Expr& expr = without_calls(model, written);
  const Expr& read = expr.op == Op::size ? without_calls(model, expr.args[0]) : expr;
  if (read.op == Op::read)
    return model.variables[read.slot].is_array ? std::nullopt : std::optional(Gauge{read.slot, 1});
  if (expr.op != Op::add && expr.op != Op::subtract) return std::nullopt;
  if (expr.args[1].is_constant()) return gauge_of(model, expr.args[0]);
  std::optional<Gauge> gauge = expr.args[0].is_constant() ? gauge_of(model, expr.args[1]) : std::nullopt;
  if (gauge && expr.op == Op::subtract) gauge->sign = -gauge->sign;
  return gauge;
}

/// Bounds what statements add to the gauge.
class Pace {
 public:
  explicit Pace(Gauge gauge) : gauge_(gauge) {}

  Int most_gain(const std::vector<Statement>& body) const {
    Int total = 0;
    for (const Statement& statement : body) total = std::min(too_much, total + most_gain(statement));
    return total;
  }

 private:
  /// No gain is taken for less than 0, so once a sum is this large it stays so.
  static constexpr Int too_much = 2;

  bool is_gauged(const Expr& expr) const { return expr.op == Op::read && expr.slot == gauge_.variable; }

  Int most_gain(const Statement& statement) const {
    using Verb = Statement::Verb;
    const std::vector<Expr>& args = statement.args;
    if (statement.verb == Verb::assign && is_gauged(args[0])) return most_gain(args[1]);
    if (statement.verb == Verb::swap && (is_gauged(args[0]) || is_gauged(args[1]))) return too_much;
    Int most = 0;
    for (const std::vector<Statement>& body : statement.bodies) most = std::max(most, most_gain(body));
    return statement.verb == Verb::loop && most > 0 ? too_much : most;
  }

  /// Of giving the variable this value.
  Int most_gain(const Expr& value) const {
    if (value.args.size() != 2 || !is_gauged(value.args[0])) return too_much;
    const Expr& change = value.args[1];
    const bool adds = value.op == Op::add || value.op == Op::unite;
    const bool gains = value.op == Op::toggle || adds == (gauge_.sign > 0);
    if (value.op == Op::add || value.op == Op::subtract) {
      if (!change.is_constant() || change.value.number() < 0) return too_much;
      return gains ? std::min(too_much, change.value.number()) : 0;
    }
    if (value.op != Op::unite && value.op != Op::remove && value.op != Op::toggle) return too_much;
    if (!gains) return 0;
    const bool is_one_cell =
        change.is_constant() ? change.value.cells().size() <= 1 : change.op == Op::set && change.args.size() == 1;
    return is_one_cell ? 1 : too_much;
  }

  Gauge gauge_;
};

}  // namespace

bool steps_by_one(const Model& model) {
  const auto gauge = model.hints.progress ? gauge_of(model, *model.hints.progress) : std::nullopt;
  return gauge && std::ranges::count(variables_fixed_by_goal(model), gauge->variable) > 0 &&
         std::ranges::all_of(model.rules, [&](const Rule& rule) { return Pace(*gauge).most_gain(rule.body) <= 1; });
}

std::vector<std::size_t> variables_fixed_by_goal(const Model& model) {
  std::vector<std::size_t> variables;
  for (const Expr* equation : goal_equations(model)) {
    const std::vector<Expr>& sides = equation->args;
    if (sides[0].is_constant() == sides[1].is_constant()) continue;
    if (const auto gauge = gauge_of(model, sides[sides[0].is_constant() ? 1 : 0])) variables.push_back(gauge->variable);
  }
  return variables;
}

}  // namespace ramify::rules

// Makes the nodes of checked expressions, and folds those that are constant.
#include <algorithm>
#include <utility>

#include "rules/check/expressions.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::uint64_t most_steps = 10'000'000;
constexpr std::size_t deepest_allowed = 1000;

void limit_steps(std::uint64_t steps) {
  if (steps > most_steps) throw PastLimit("working out the constants is past the limit of 10 million steps");
}

std::size_t node_count(const Expr& expr) {
  std::size_t count = 1;
  for (const Expr& arg : expr.args) count += node_count(arg);
  return count;
}

bool is_number(const Expr& expr, Int number) { return expr.is_constant() && expr.value.number() == number; }

}  // namespace

ExpressionChecker::ExpressionChecker(Model& model) : model_(model), evaluator_(model, limit_steps), library_(*this) {
  evaluator_.look_at(model.start);
}

ExpressionChecker::Level::Level(ExpressionChecker& checker, Place place) : checker_(checker) {
  checker.deepest_ = std::max(checker.deepest_, checker.depth_ + 1);
  if (checker.deepest_ > deepest_allowed)
    throw PastLimit("expressions and the functions they call nest past the limit of 1,000 levels", place);
  ++checker.depth_;
}

Expr ExpressionChecker::constant(Value value, Type type, Place place, bool from_level) {
  Expr expr;
  expr.from_level = from_level;
  expr.type = type;
  expr.place = place;
  expr.value = std::move(value);
  return expr;
}

Expr ExpressionChecker::make(Op op, Type type, Place place, std::vector<Expr> args, std::size_t slot) {
  Expr expr = constant({}, type, place);
  expr.op = op;
  expr.slot = slot;
  expr.args = std::move(args);
  expr.reads_position =
      op == Op::read || op == Op::mover || (op == Op::call && model_.functions[slot].body.reads_position);
  if (op == Op::local) expr.lowest_local = slot;
  expr.from_level = (type.kind == Kind::cells && model_.board_from_level) ||
                    (op == Op::call && model_.functions[slot].body.from_level);
  for (const Expr& arg : expr.args) {
    expr.from_level = expr.from_level || arg.from_level;
    expr.reads_position = expr.reads_position || arg.reads_position;
    expr.lowest_local = std::min(expr.lowest_local, arg.lowest_local);
  }
  // These bind the locals from `slot` up.
  if ((op == Op::reduce || op == Op::let) && expr.lowest_local >= slot) expr.lowest_local = SIZE_MAX;
  if (op == Op::each || op == Op::reduce) return expr;
  return fold(std::move(expr));
}

/// An expression that faults stays as it is: it may be in a branch that is never taken.
Expr ExpressionChecker::fold(Expr expr) {
  if (expr.reads_position || expr.lowest_local != SIZE_MAX) return expr;
  try {
    Value value = evaluator_.evaluate(expr);
    if (value.weight() > most_steps) limit_steps(value.weight());
    return constant(std::move(value), expr.type, expr.place, expr.from_level);
  } catch (const PastLimit&) {
    throw;
  } catch (const Fault&) {
    evaluator_.spend(100);
    return expr;
  }
}

Expr ExpressionChecker::plus(Expr a, Expr b) {
  if (is_number(a, 0) && !a.from_level) return b;
  if (is_number(b, 0) && !b.from_level) return a;
  return build(Op::add, {}, std::move(a), std::move(b));
}

Expr ExpressionChecker::times(Expr a, Int factor, bool from_level) {
  const Place place = a.place;
  if (factor == 1) return a;
  return build(Op::multiply, {}, std::move(a), integer(factor, place, from_level));
}

Expr ExpressionChecker::ensure(Expr condition, Expr number, const std::string& cause, Place place) {
  const auto string = static_cast<std::size_t>(intern(cause));
  return make(Op::ensure, {}, place, operands(std::move(condition), std::move(number)), string);
}

Expr ExpressionChecker::length(Expr collection) {
  const Op op = collection.type.is_list() ? Op::length : Op::size;
  return build(op, {}, std::move(collection));
}

Expr ExpressionChecker::copy(const Expr& expr) {
  evaluator_.spend(16 * node_count(expr));
  return expr;
}

Expr ExpressionChecker::apart(Expr body) {
  const Function& function = model_.functions.emplace_back(Function{{}, std::move(body)});
  return make(Op::call, function.body.type, function.body.place, {}, model_.functions.size() - 1);
}

Int ExpressionChecker::intern(const std::string& text) {
  const auto [found, fresh] = interned_.emplace(text, static_cast<Int>(model_.strings.size()));
  if (!fresh) return found->second;
  model_.strings.push_back(text);
  if (characters_) list_characters();
  return found->second;
}

Value ExpressionChecker::characters_of(std::size_t string) {
  const std::string text = model_.strings[string];
  evaluator_.spend(text.size());
  std::vector<Value> found;
  for (const std::string_view character : characters(text)) found.emplace_back(intern(std::string(character)));
  return found;
}

/// Brings the table of every string's characters up to date.
void ExpressionChecker::list_characters() {
  const std::size_t function = std::exchange(characters_, std::nullopt).value_or(0);
  Value& table = model_.functions[function].body.args[0].value;
  std::vector<Value> rows = items_of(model_.board, table);
  evaluator_.spend(rows.size());
  while (rows.size() < model_.strings.size()) rows.push_back(characters_of(rows.size()));
  table = std::move(rows);
  characters_ = function;
}

Expr ExpressionChecker::listed(Expr expr) {
  const Type type = expr.type;
  const Place place = expr.place;
  if (!type.is(Kind::string)) return expr;
  if (expr.is_constant())
    return constant(characters_of(static_cast<std::size_t>(expr.value.number())), type.list(), place, expr.from_level);
  if (!characters_) {
    characters_ = model_.functions.size();
    Expr table = constant(std::vector<Value>{}, type.list().list(), {});
    model_.functions.push_back(
        {{type}, build(Op::item, type.list(), std::move(table), make(Op::local, type, {}, {}, 0))});
    list_characters();
  }
  return make(Op::call, type.list(), place, operands(std::move(expr)), characters_.value_or(0));
}

}  // namespace ramify::rules

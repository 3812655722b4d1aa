#include "rules/check/location.hpp"

#include <algorithm>
#include <utility>

#include "rules/check/codes.hpp"

namespace ramify::rules {
namespace {

bool binds_locals(const Expr& expr) {
  return expr.op == Op::let || expr.op == Op::reduce || std::ranges::any_of(expr.args, binds_locals);
}

/// Item `at` of an array or a list, counted from 0 and known to exist.
Location inner(ExpressionChecker& checker, Location location, Expr at) {
  const Variable& variable = *location.variable;
  Expr beyond = location.is_list()
                    ? checker.plus(std::move(at), ExpressionChecker::integer(1, location.place))
                    : checker.times(std::move(at), static_cast<Int>(variable.declared.stride(location.given + 1)),
                                    variable.from_level);
  location.first = checker.plus(std::move(location.first), std::move(beyond));
  ++location.given;
  return location;
}

Expr positions_at(ExpressionChecker& checker, const Location& location) {
  const Place place = location.place;
  Expr last = checker.build(Op::subtract, {}, length_at(checker, location), ExpressionChecker::integer(1, place));
  return checker.build(Op::range, integer_type.list(), ExpressionChecker::integer(0, place), std::move(last));
}

}  // namespace

std::optional<Part> part_named(ExpressionChecker& checker, const Node& node) {
  if (node.kind == Node::Kind::index) {
    const auto outer = part_named(checker, node.parts[0]);
    if (!outer || (!outer->is_array() && !outer->is_list())) return std::nullopt;
    return Part{outer->variable, outer->given + 1};
  }
  if (node.kind != Node::Kind::name || checker.scope().local(node.text) != nullptr) return std::nullopt;
  const Global* global = checker.scope().global(node.text);
  if (global == nullptr || global->role != Global::Role::variable) return std::nullopt;
  return Part{&checker.model().variables[global->index], 0};
}

Location location_of(ExpressionChecker& checker, const Node& node) {
  if (node.kind == Node::Kind::name)
    return {part_named(checker, node).value_or(Part{}), ExpressionChecker::integer(0, node.place), node.place};
  Location outer = location_of(checker, node.parts[0]);
  outer.place = node.place;
  Expr indices = outer.is_list() ? positions_at(checker, outer) : values_of(outer.next_index(), node.place);
  Expr key = checker.check(node.parts[1], indices.type.item(), "an index of " + outer.variable->name);
  return inner(checker, std::move(outer), checker.build(Op::locate, {}, std::move(indices), std::move(key)));
}

Expr element_at(ExpressionChecker& checker, const Location& location, Expr beyond) {
  const auto slot = static_cast<std::size_t>(location.variable - checker.model().variables.data());
  Expr number = checker.plus(location.variable->declared.is_plain() ? location.first : checker.copy(location.first),
                             std::move(beyond));
  return checker.make(Op::read, location.variable->type, location.place, operands(std::move(number)), slot);
}

Expr load(ExpressionChecker& checker, Location location) {
  const Place place = location.place;
  if (location.is_array() || location.is_list()) {
    ExpressionChecker::Loop loop = loop_at(checker, std::move(location));
    const Type type = loop.item.type.list();
    return checker.reduce(Reduction::list, type, place, std::move(loop));
  }
  Expr held = element_at(checker, location, ExpressionChecker::integer(0, place));
  const std::optional<Domain>& codes = location.variable->declared.codes;
  if (codes) return decode(checker, *codes, std::move(held));
  return held;
}

Expr length_at(ExpressionChecker& checker, const Location& location) {
  if (location.is_list()) return element_at(checker, location, ExpressionChecker::integer(0, location.place));
  return ExpressionChecker::integer(location.next_index().size(), location.place, location.variable->from_level);
}

ExpressionChecker::Loop loop_at(ExpressionChecker& checker, Location location) {
  ExpressionChecker::Loop loop;
  const auto run_over = [&](Expr numbers) {
    loop.clauses.push_back(checker.each(std::move(numbers), ""));
    return checker.make(Op::local, {}, location.place, {}, loop.clauses.back().slot);
  };
  // Within the loop, its own locals would overwrite the loop's.
  if (binds_locals(location.first))
    location.first = run_over(checker.build(Op::list, integer_type.list(), std::move(location.first)));
  Expr at = run_over(positions_at(checker, location));
  loop.item = load(checker, inner(checker, std::move(location), std::move(at)));
  return loop;
}

Location last_at(ExpressionChecker& checker, Location list, Place place) {
  Expr any = checker.build(Op::less, boolean_type, ExpressionChecker::integer(0, place), length_at(checker, list));
  Expr last =
      checker.ensure(std::move(any), length_at(checker, list), "this list is empty, so it has no last item", place);
  list.first = checker.plus(std::move(list.first), std::move(last));
  list.place = place;
  ++list.given;
  return list;
}

}  // namespace ramify::rules

#include "rules/check/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "rules/check/codes.hpp"
#include "rules/check/location.hpp"
#include "support/text.hpp"

namespace ramify::rules {

std::optional<Type> unify(Type a, Type b) {
  if (a.kind == Kind::unknown && a.depth <= b.depth) return b;
  if (b.kind == Kind::unknown && b.depth <= a.depth) return a;
  if (a == b) return a;
  if (a.depth == b.depth && Type{a.kind}.is_number() && Type{b.kind}.is_number()) return Type{Kind::integer, a.depth};
  return std::nullopt;
}

void ExpressionChecker::require(const Expr& expr, Type wanted, std::string_view what) const {
  if (unify(expr.type, wanted)) return;
  std::string advice;
  if (wanted.is(Kind::cells) && expr.type.is(Kind::cell)) advice = "; a set of one cell is written {c}";
  if (wanted.is(Kind::boolean) && expr.type.is_number()) advice = "; compare it, as in 'x != 0'";
  if (wanted.is(Kind::boolean) && expr.type.is(Kind::cells)) advice = "; compare it, as in 'S != {}'";
  throw Fault(
      fmt::format("{} must be {}, not {}{}", what, describe(model_, wanted), describe(model_, expr.type), advice),
      expr.place);
}

Expr ExpressionChecker::check(const Node& node, Type wanted, std::string_view what) {
  Expr expr = check(node);
  require(expr, wanted, what);
  return expr;
}

Value ExpressionChecker::constant_value(const Expr& expr, std::string_view what) {
  if (expr.reads_position)
    throw Fault(fmt::format("{} must be constant, but this reads the position", what), expr.place);
  return evaluator_.evaluate(expr);
}

Expr ExpressionChecker::check(const Node& node) {
  const Level level(*this, node.place);
  try {
    evaluator_.spend(4);
    Expr expr = dispatch(node);
    if (expr.type.depth > 200) throw Fault("lists nest past the limit of 200 levels");
    return expr;
  } catch (Fault& fault) {
    if (!fault.place) fault.place = node.place;
    throw;
  }
}

Expr ExpressionChecker::dispatch(const Node& node) {
  switch (node.kind) {
    case Node::Kind::number:
      return number(node);
    case Node::Kind::string:
      return constant(intern(node.text), {Kind::string}, node.place);
    case Node::Kind::name:
      return name(node);
    case Node::Kind::unary:
      return unary(node);
    case Node::Kind::operation:
      return operation(node);
    case Node::Kind::comparison:
      return comparison(node);
    case Node::Kind::logic: {
      std::vector<Expr> parts;
      parts.reserve(node.parts.size());
      for (const Node& part : node.parts)
        parts.push_back(check(part, {Kind::boolean}, "each side of " + quote(node.text)));
      return logic(node.text == "and" ? Op::both : Op::either, node.place, std::move(parts));
    }
    case Node::Kind::conditional:
      return conditional(node);
    case Node::Kind::call:
      return call(node);
    case Node::Kind::index:
      return index(node);
    case Node::Kind::field:
      return field(node);
    case Node::Kind::slice: {
      Expr items = listed(check(node.parts[0]));
      if (!items.type.is_list()) throw Fault(describe(model_, items.type) + " cannot be sliced", items.place);
      Expr low = check(node.parts[1], {}, "an index");
      return library_.call("_slice", node.place,
                           operands(std::move(items), std::move(low), check(node.parts[2], {}, "an index")));
    }
    case Node::Kind::method:
      throw Fault(
          "'append' and 'pop' are the only methods, and are statements with no value; last(L) is the last item");
    case Node::Kind::list:
      return list(node);
    case Node::Kind::set:
      return set(node);
    default:
      return comprehension(node);
  }
}

Expr ExpressionChecker::number(const Node& node) const {
  std::string digits = node.text;
  std::erase(digits, '_');
  if (const auto value = parse_integer(digits)) return constant(*value, {}, node.place);
  if (digits.find_first_not_of("0123456789") == std::string::npos)
    throw Fault("overflow: this number does not fit in 64 bits");
  throw Fault(quote(text_of(model_.source, node.place)) + " is not a number; a product is written with '*'");
}

void ExpressionChecker::need_board(Place place) const {
  if (model_.board.places() > 0) return;
  throw NeedsBoard("this needs a board: declare 'board grid(W, H)' or 'board picture(TEXT)' above it", place);
}

Expr ExpressionChecker::field(const Node& node) {
  Expr whole = check(node.parts[0]);
  if (is_record(model_, whole.type)) return read_field(*this, std::move(whole), node);
  const bool has_z = model_.geometry == Geometry::cubes;
  if (node.text != "x" && node.text != "y" && (node.text != "z" || !has_z)) {
    throw Fault(fmt::format("{} has no field {}; a cell or a direction has .x and .y{}", describe(model_, whole.type),
                            quote(node.text), has_z ? " and .z" : ""));
  }
  if (!whole.type.is(Kind::direction)) require(whole, {Kind::cell}, "what has ." + node.text);
  const std::string reader = (whole.type.is(Kind::cell) ? "_cell_" : "_dir_") + node.text;
  if (has_z && library_.has(reader, 1)) return library_.call(reader, node.place, operands(std::move(whole)));
  return make(node.text == "x" ? Op::x_of : Op::y_of, {}, node.place, operands(std::move(whole)));
}

Expr ExpressionChecker::index(const Node& node) {
  if (part_named(*this, node)) return load(*this, location_of(*this, node));
  Expr list = listed(check(node.parts[0]));
  if (!list.type.is_list()) throw Fault(describe(model_, list.type) + " cannot be indexed", list.place);
  const Type item = list.type.item();
  return make(Op::item, item, node.place, operands(std::move(list), check(node.parts[1], {}, "an index")));
}

Expr ExpressionChecker::list(const Node& node) {
  std::vector<Expr> items;
  Type type{Kind::unknown};
  for (const Node& part : node.parts) {
    items.push_back(check(part, type, "like the items before it, this"));
    type = unify(type, items.back().type).value_or(type);
  }
  return make(Op::list, type.list(), node.place, std::move(items));
}

Expr ExpressionChecker::set(const Node& node) {
  need_board(node.place);
  std::vector<Expr> cells;
  cells.reserve(node.parts.size());
  for (const Node& part : node.parts) cells.push_back(check(part, {Kind::cell}, "a member of a set"));
  return make(Op::set, {Kind::cells}, node.place, std::move(cells));
}

Expr ExpressionChecker::comprehension(const Node& node) {
  Loop loop = loop_over(node);
  const Type item = loop.item.type;
  if (node.text != "{") return reduce(Reduction::list, item.list(), node.place, std::move(loop));
  need_board(node.place);
  require(loop.item, {Kind::cell}, "a member of a set");
  loop.item = make(Op::set, {Kind::cells}, node.parts[0].place, operands(std::move(loop.item)));
  return reduce(Reduction::unite, {Kind::cells}, node.place, std::move(loop));
}

Expr ExpressionChecker::each(Expr domain, const std::string& name) {
  domain = listed(std::move(domain));
  if (!domain.type.is_list() && !domain.type.is(Kind::cells)) {
    throw Fault(fmt::format("expected a range, a list or a set, not {}", describe(model_, domain.type)), domain.place);
  }
  // A loop over an empty list never runs, but its body still needs a type to be checked with.
  const Type item = domain.type.item().is(Kind::unknown) ? Type{} : domain.type.item();
  const Place place = domain.place;
  return make(Op::each, item, place, operands(std::move(domain)), scope_.bind({name, item}));
}

Expr ExpressionChecker::bind(const Node& binding) { return each(check(binding.parts[0]), binding.text); }

std::vector<Expr> ExpressionChecker::clauses(const Node& comprehension) {
  std::vector<Expr> checked;
  for (std::size_t i = 1; i < comprehension.parts.size(); ++i) {
    const Node& clause = comprehension.parts[i];
    if (clause.kind != Node::Kind::binding) {
      checked.push_back(check(clause, {Kind::boolean}, "a condition"));
    } else if (const auto part = part_named(*this, clause.parts[0]); part && part->is_list()) {
      // Nothing changes a list during an expression, so its items are read where they are.
      Loop loop = loop_at(*this, location_of(*this, clause.parts[0]));
      std::ranges::move(loop.clauses, std::back_inserter(checked));
      scope_.bind({clause.text, loop.item.type, {}, std::move(loop.item)});
    } else {
      checked.push_back(bind(clause));
    }
  }
  return checked;
}

ExpressionChecker::Loop ExpressionChecker::loop_over(const Node& node) {
  Loop loop;
  if (node.kind == Node::Kind::comprehension) {
    loop.clauses = clauses(node);
    loop.item = check(node.parts[0]);
    return loop;
  }
  if (const auto part = part_named(*this, node); part && (part->is_array() || part->is_list()))
    return loop_at(*this, location_of(*this, node));
  loop.clauses.push_back(each(check(node), ""));
  loop.item = make(Op::local, loop.clauses[0].type, node.place, {}, loop.clauses[0].slot);
  return loop;
}

Expr ExpressionChecker::reduce(Reduction reduction, Type type, Place place, Loop loop) {
  const std::size_t first_slot = loop.clauses[0].slot;
  scope_.drop_to(first_slot);
  loop.clauses.insert(loop.clauses.begin(), std::move(loop.item));
  Expr expr = make(Op::reduce, type, place, std::move(loop.clauses), first_slot);
  expr.reduction = reduction;
  return fold(std::move(expr));
}

std::vector<Expr> ExpressionChecker::text(const Node& node) {
  std::vector<Expr> parts;
  parts.reserve(node.parts.size());
  for (const Node& part : node.parts) parts.push_back(check(part));
  return parts;
}

}  // namespace ramify::rules

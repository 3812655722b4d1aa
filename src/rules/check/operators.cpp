// Chooses each operator's meaning from its operands' types.
#include <fmt/format.h>

#include <array>

#include "rules/check/expressions.hpp"
#include "rules/check/location.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

struct Meaning {
  std::string_view sign;
  Type left;
  Type right;
  Op op;
  Type result;
};

constexpr std::array<Meaning, 17> meanings{{
    {"+", integer_type, integer_type, Op::add, integer_type},
    {"-", integer_type, integer_type, Op::subtract, integer_type},
    {"*", integer_type, integer_type, Op::multiply, integer_type},
    {"//", integer_type, integer_type, Op::divide, integer_type},
    {"%", integer_type, integer_type, Op::modulo, integer_type},
    {"&", integer_type, integer_type, Op::bit_and, integer_type},
    {"|", integer_type, integer_type, Op::bit_or, integer_type},
    {"^", integer_type, integer_type, Op::bit_xor, integer_type},
    {"..", integer_type, integer_type, Op::range, {Kind::integer, 1}},
    {"+", cell_type, direction_type, Op::step, cell_type},
    {"+", direction_type, direction_type, Op::step, direction_type},
    {"*", integer_type, direction_type, Op::scale, direction_type},
    {"+", cells_type, direction_type, Op::shift, cells_type},
    {"|", cells_type, cells_type, Op::unite, cells_type},
    {"&", cells_type, cells_type, Op::intersect, cells_type},
    {"^", cells_type, cells_type, Op::toggle, cells_type},
    {"-", cells_type, cells_type, Op::remove, cells_type},
}};

Place span_of(const Expr& left, const Expr& right) {
  return {left.place.begin, std::max(left.place.end, right.place.end)};
}

std::string advice_for(const std::string& sign, Type left, Type right) {
  if (left.is(Kind::cells) && right.is(Kind::cell)) return "; a set of one cell is written {c}";
  if (left.is(Kind::cells) && right.is(Kind::cells) && sign == "+") return "; sets are joined with '|'";
  if (left.is(Kind::boolean) && right.is(Kind::boolean)) return "; use 'and', 'or' or '!='";
  if (left.is(Kind::boolean) || right.is(Kind::boolean)) return "; write '1 if x else 0' for a number";
  return "";
}

}  // namespace

Expr ExpressionChecker::reversed(Expr direction) {
  const Place place = direction.place;
  return make(Op::scale, {Kind::direction}, place, operands(constant(Int{-1}, {}, place), std::move(direction)));
}

/// The direction from one cell to another.
Expr ExpressionChecker::between(const Expr& to, const Expr& from, Place place) {
  if (model_.geometry == Geometry::cubes) return library_.call("_between", place, {to, from});
  const auto along = [&](Op axis) {
    return make(Op::subtract, {}, place, operands(build(axis, {}, copy(to)), build(axis, {}, copy(from))));
  };
  return make(Op::point, direction_type, place, operands(along(Op::x_of), along(Op::y_of)));
}

Expr ExpressionChecker::unary(const Node& node) {
  if (node.text == "not") {
    return make(Op::negation, {Kind::boolean}, node.place,
                operands(check(node.parts[0], {Kind::boolean}, "what follows 'not'")));
  }
  Expr operand = check(node.parts[0]);
  if (!operand.type.is(Kind::direction) || node.text == "~") require(operand, {}, "what follows " + quote(node.text));
  operand.place = node.place;
  if (node.text == "+") return operand;
  if (operand.type.is(Kind::direction)) return reversed(std::move(operand));
  return make(Op::subtract, {}, node.place,
              operands(integer(node.text == "~" ? -1 : 0, node.place), std::move(operand)));
}

Expr ExpressionChecker::binary(const Node& sign, Expr left, Expr right) {
  const Place place = span_of(left, right);
  const Type left_type = left.type;
  const Type right_type = right.type;
  std::string word = sign.text;
  if (const auto both = unify(left.type, right.type); both && left.type.is_list() && word == "+") {
    return make(Op::join, *both, place, operands(std::move(left), std::move(right)));
  }
  if ((word == "<<" || word == ">>") && left.type.is_number() && right.type.is_number()) {
    Expr power = library_.call("_power_of_two", place, operands(std::move(right)));
    return make(word == "<<" ? Op::multiply : Op::divide, {}, place, operands(std::move(left), std::move(power)));
  }
  if (word == "-" && left.type.is(Kind::cell) && right.type.is(Kind::cell)) return between(left, right, place);
  if (word == "-" && right.type.is(Kind::direction)) {
    word = "+";
    right = reversed(std::move(right));
  } else if (word != "-" && left.type.is(Kind::direction) && !right.type.is(Kind::direction)) {
    std::swap(left, right);
  }
  for (const Meaning& meaning : meanings) {
    if (meaning.sign == word && unify(left.type, meaning.left) && unify(right.type, meaning.right)) {
      if (model_.geometry == Geometry::cubes && meaning.right == direction_type && meaning.result != direction_type)
        right = library_.call("_drawn", place, operands(std::move(right)));
      return make(meaning.op, meaning.result, place, operands(std::move(left), std::move(right)));
    }
  }
  throw Fault(fmt::format("{} does not apply to {} and {}{}", quote(sign.text), describe(model_, left_type),
                          describe(model_, right_type), advice_for(sign.text, left_type, right_type)),
              sign.place);
}

/// A long chain is cut into links, each stored in a local for the next, so that the tree stays shallow.
Expr ExpressionChecker::operation(const Node& node) {
  constexpr std::size_t link_length = 4;
  const std::size_t first_slot = scope_.locals();
  std::vector<Expr> links;
  const Level level(*this, node.place);  // A link is deeper than a single node.
  Expr left = check(node.parts[0]);
  std::size_t length = 0;
  for (std::size_t i = 1; i < node.parts.size(); i += 2) {
    if (length == link_length) {
      Expr stored = make(Op::local, left.type, left.place, {}, scope_.bind({"", left.type}));
      links.push_back(std::exchange(left, std::move(stored)));
      length = 0;
    }
    left = binary(node.parts[i], std::move(left), check(node.parts[i + 1]));
    length = left.is_constant() ? 0 : length + 1;
  }
  scope_.drop_to(first_slot);
  left.place = node.place;
  if (links.empty()) return left;
  const Type type = left.type;
  links.push_back(std::move(left));
  return make(Op::let, type, node.place, std::move(links), first_slot);
}

Expr ExpressionChecker::comparison(const Node& node) {
  std::vector<Expr> tests;
  for (std::size_t i = 1; i < node.parts.size(); i += 2) {
    const auto part = part_named(*this, node.parts[i - 1]);
    const bool with_nothing = node.parts[i + 1].kind == Node::Kind::list && node.parts[i + 1].parts.empty();
    if (part && part->is_list() && with_nothing && (node.parts[i].text == "==" || node.parts[i].text == "!=")) {
      Expr length = length_at(*this, location_of(*this, node.parts[i - 1]));
      tests.push_back(compare(node.parts[i], std::move(length), integer(0, node.parts[i + 1].place)));
      continue;
    }
    Expr left = check(node.parts[i - 1]);
    tests.push_back(compare(node.parts[i], std::move(left), check(node.parts[i + 1])));
  }
  return logic(Op::both, node.place, std::move(tests));
}

Expr ExpressionChecker::compare(const Node& sign, Expr left, Expr right) {
  const std::string& word = sign.text;
  const Place place = span_of(left, right);
  Op op = Op::less;
  bool fits = left.type.is_number() && right.type.is_number();
  if (word == "==" || word == "!=") {
    op = Op::equal;
    fits = unify(left.type, right.type).has_value();
  } else if (word.ends_with("in")) {
    right = listed(std::move(right));
    op = right.type.is_list() ? Op::member : Op::has;
    fits = (right.type.is_list() || right.type.is(Kind::cells)) && unify(left.type, right.type.item());
  }
  if (!fits) {
    throw Fault(fmt::format("{} does not apply to {} and {}", quote(word), describe(model_, left.type),
                            describe(model_, right.type)),
                sign.place);
  }
  if (word == ">" || word == "<=") std::swap(left, right);
  Expr test = make(op, {Kind::boolean}, place, operands(std::move(left), std::move(right)));
  const bool negated = word == "!=" || word == "not in" || word == "<=" || word == ">=";
  return negated ? make(Op::negation, {Kind::boolean}, place, operands(std::move(test))) : test;
}

/// Drops the constants that decide nothing, and what follows one that decides all.
Expr ExpressionChecker::logic(Op op, Place place, std::vector<Expr> parts) {
  const bool neutral = op == Op::both;
  std::vector<Expr> kept;
  for (Expr& part : parts) {
    if (part.is_constant() && part.value.truth() == neutral) continue;
    if (kept.emplace_back(std::move(part)).is_constant()) break;
  }
  if (kept.size() != 1) return make(op, {Kind::boolean}, place, std::move(kept));
  kept[0].place = place;
  return std::move(kept[0]);
}

Expr ExpressionChecker::conditional(const Node& node) {
  Expr chosen = check(node.parts[0]);
  Expr condition = check(node.parts[1], {Kind::boolean}, "a condition");
  Expr otherwise = check(node.parts[2], chosen.type, "like the value before 'if', this");
  return choose(std::move(condition), std::move(chosen), std::move(otherwise), node.place);
}

Expr ExpressionChecker::choose(Expr condition, Expr chosen, Expr otherwise, Place place) {
  const Type type = unify(chosen.type, otherwise.type).value_or(chosen.type);
  if (!condition.is_constant()) {
    return make(Op::choose, type, place, operands(std::move(condition), std::move(chosen), std::move(otherwise)));
  }
  Expr taken = std::move(condition.value.truth() ? chosen : otherwise);
  taken.type = type;
  taken.place = place;
  return taken;
}

}  // namespace ramify::rules

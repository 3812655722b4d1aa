// Checks a `state` declaration, and works out its start value.
#include <fmt/core.h>

#include <algorithm>

#include "rules/check/check.hpp"
#include "rules/model/packing.hpp"
#include "rules/runtime/fold.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr Int most_elements = 64 * runtime::widest_key;

struct ElementType {
  Type type;
  std::optional<Expr> range;  ///< For the types that hold numbers.
};

ElementType element_type(const Model& model, ExpressionChecker& checker, const Node& node) {
  const Global* global = checker.scope().global(node.text);
  if (node.kind == Node::Kind::name && (global == nullptr || global->role != Global::Role::enumeration)) {
    if (node.text == "bool") return {{Kind::boolean}, ExpressionChecker::constant(Range{0, 1}, {}, node.place)};
    if (node.text == "cell" || node.text == "cells") {
      if (model.board.places() == 0) throw Fault("cells need a board: declare one above this line", node.place);
      return {{node.text == "cell" ? Kind::cell : Kind::cells}, std::nullopt};
    }
    if (global == nullptr && node.text != "players") {
      std::vector<std::string> known{"bool", "cell", "cells"};
      for (const Enumeration& enumeration : model.enumerations) known.push_back(enumeration.name);
      const std::string hint = did_you_mean(node.text, known);
      throw Fault(fmt::format("unknown type {}{}", quote(node.text),
                              hint.empty() ? "; a type is LOW..HIGH, bool, an enum, cell or cells" : hint),
                  node.place);
    }
  }
  Expr range = checker.check(node);
  return {range.type.item(), std::move(range)};
}

Range range_of(ExpressionChecker& checker, const ElementType& declared) {
  if (!declared.range) return {};
  const Value range = checker.constant_value(*declared.range, "a type");
  if (!range.is_range()) throw Fault("a type is LOW..HIGH, bool, an enum, cell or cells", declared.range->place);
  if (range.size() == 0) {
    throw Fault(fmt::format("the type {}..{} holds no value", range.range().low, range.range().high),
                declared.range->place);
  }
  return range.range();
}

/// Consecutive numbers become a range, in which an index is found by subtraction.
Value array_domain(const Model& model, ExpressionChecker& checker, const Expr& each) {
  Value domain = checker.constant_value(each.args[0], "an array's indices");
  if (domain.is_cells()) return domain;
  if (domain.size() > most_elements)
    throw Fault("an array this long is past the limit of 512 bytes a position", each.place);
  for (Int j = 1; j < domain.size() && !domain.is_range(); ++j) {
    for (Int i = 0; i < j; ++i) {
      if (domain[i] == domain[j])
        throw Fault(fmt::format("the index {} is listed twice", to_text(model, domain[i], each.type)), each.place);
    }
  }
  if (domain.size() == 0 || !domain[0].is_number()) return domain;
  const Int low = domain[0].number();
  const Value range = low < INT64_MAX - most_elements ? Value(Range{low, low + domain.size() - 1}) : domain;
  return range == domain ? range : domain;
}

}  // namespace

void check_state(Model& model, ExpressionChecker& checker, const Node& declaration) {
  const Node& name = declaration.parts[0];
  const Node& type = declaration.parts[2];
  Variable variable;
  variable.name = name.text;
  variable.place = name.place;
  variable.first = model.start.fields.size();
  variable.is_array = !declaration.parts[1].parts.empty();
  variable.distinct = type.kind == Node::Kind::unary && type.text == "distinct";
  variable.domain = Range{0, 0};
  if (variable.distinct && !variable.is_array) throw Fault("only an array can be distinct", type.place);
  if (variable.is_array) {
    const Expr each = checker.bind(declaration.parts[1].parts[0]);
    variable.index_type = each.type;
    variable.from_level = each.from_level;
    variable.domain = array_domain(model, checker, each);
    variable.declared.indices.push_back({each.type, variable.domain, each.from_level});
  }
  const ElementType declared = element_type(model, checker, variable.distinct ? type.parts[0] : type);
  variable.type = variable.declared.type = declared.type;
  variable.from_level = variable.from_level || (declared.range ? declared.range->from_level : model.board_from_level);
  const std::vector<Value> indices = items_of(model.board, variable.domain);
  for (const Value& index : indices) {
    checker.evaluator().local(0) = index;
    variable.ranges.push_back(range_of(checker, declared));
  }
  const Expr start = checker.check(declaration.parts[3], variable.type, "the start of " + name.text);
  for (const Value& index : indices) {
    checker.evaluator().local(0) = index;
    model.start.fields.push_back(checker.evaluator().evaluate(start));
  }
  checker.scope().drop_to(0);
  if (model.start.fields.size() > 16 * most_elements)
    throw Fault("a position is past the limit of 512 bytes", name.place);
  try {
    check_types(model, variable, model.start);
  } catch (const Fault& fault) {
    throw Fault(fmt::format("at the start, {}", fault.what()), start.place);
  }
  checker.scope().declare(name, {Global::Role::variable, model.variables.size()});
  model.variables.push_back(std::move(variable));
}

}  // namespace ramify::rules

#include "rules/model/model.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace ramify::rules {
namespace {

std::string direction_name(Point step) {
  for (const NamedDirection& named : named_directions) {
    if (named.step == step) return std::string(named.name);
  }
  return fmt::format("dir({},{})", step.x, step.y);
}

std::string items_text(const Model& model, const Value& collection, Type item) {
  std::vector<std::string> texts;
  for (const Value& value : items_of(model.board, collection)) texts.push_back(to_text(model, value, item));
  return join(texts, ",");
}

void add_equations(const Model& model, const Expr& written, std::vector<const Expr*>& equations) {
  const Expr& condition = without_calls(model, written);
  if (condition.op == Op::equal) equations.push_back(&condition);
  if (condition.op != Op::both) return;
  for (const Expr& part : condition.args) add_equations(model, part, equations);
}

}  // namespace

bool Variable::has_one_range() const {
  return std::ranges::all_of(ranges, [&](Range range) { return range == ranges.front(); });
}

std::string describe(const Model& model, Type type) {
  constexpr std::array<const char*, 9> one{"an unknown value", "a number", "a player",    "true or false", "",
                                           "a string",         "a cell",   "a direction", "a set of cells"};
  constexpr std::array<const char*, 9> many{"nothing", "numbers", "players",    "truth values", "",
                                            "strings", "cells",   "directions", "sets of cells"};
  const auto kind = static_cast<std::size_t>(type.kind);
  const bool named = type.kind == Kind::enumeration;
  const std::string name = named ? model.enumerations[type.enumeration].name : "";
  if (type.depth == 0) return named ? "a value of " + name : one.at(kind);
  if (type.depth == 1 && type.kind == Kind::unknown) return "a list";
  std::string text = "a list of ";
  for (std::size_t level = 1; level < type.depth; ++level) text += "lists of ";
  return text + (named ? "values of " + name : many.at(kind));
}

std::string to_text(const Model& model, const Value& value, Type type) {
  if (value.is_range() && value.size() > 1000) return fmt::format("{}..{}", value.range().low, value.range().high);
  if (type.is_list()) return '[' + items_text(model, value, type.item()) + ']';
  switch (type.kind) {
    case Kind::player:
      return value.truth() ? "B" : "A";
    case Kind::boolean:
      return value.truth() ? "true" : "false";
    case Kind::enumeration:
      return model.enumerations[type.enumeration].values.at(static_cast<std::size_t>(value.number()));
    case Kind::string:
      return model.strings[static_cast<std::size_t>(value.number())];
    case Kind::cell:
      return cell_name(value.point());
    case Kind::direction:
      return direction_name(value.point());
    case Kind::cells:
      return '{' + items_text(model, value, type.item()) + '}';
    default:
      return std::to_string(value.number());
  }
}

std::string element_name(const Model& model, const Variable& variable, std::size_t element) {
  if (!variable.is_array) return variable.name;
  const Value index = items_of(model.board, variable.domain)[element];
  return fmt::format("{}[{}]", variable.name, to_text(model, index, variable.index_type));
}

std::vector<Value> items_of(const Board& board, const Value& collection) {
  std::vector<Value> items;
  if (collection.is_cells()) {
    for (const std::size_t place : collection.cells().places()) items.emplace_back(board.point(place));
  } else {
    for (Int at = 0; at < collection.size(); ++at) items.push_back(collection[at]);
  }
  return items;
}

const Expr& without_calls(const Model& model, const Expr& expr) {
  return expr.op == Op::call && expr.args.empty() ? without_calls(model, model.functions[expr.slot].body) : expr;
}

std::vector<const Expr*> goal_equations(const Model& model) {
  std::vector<const Expr*> equations;
  if (model.goal) add_equations(model, *model.goal, equations);
  return equations;
}

}  // namespace ramify::rules

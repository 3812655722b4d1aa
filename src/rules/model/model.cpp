#include "rules/model/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/model/domain.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::array<NamedDirection, 8> hexagon_directions{{{"northeast", {0, 1}},
                                                            {"east", {1, 0}},
                                                            {"southeast", {1, -1}},
                                                            {"southwest", {0, -1}},
                                                            {"west", {-1, 0}},
                                                            {"northwest", {-1, 1}},
                                                            {"north", {-1, 2}},
                                                            {"south", {1, -2}}}};

constexpr auto cube_directions = [] {
  std::array<NamedDirection, 10> all{};
  std::ranges::copy(named_directions, all.begin());
  all[8] = {"up", {layer_step, 0}};
  all[9] = {"down", {-layer_step, 0}};
  return all;
}();

std::string direction_name(Geometry geometry, Point step) {
  for (const NamedDirection& named : direction_names(geometry)) {
    if (named.step == step) return std::string(named.name);
  }
  if (geometry != Geometry::cubes) return fmt::format("dir({},{})", step.x, step.y);
  const Int z = (step.x + (step.x < 0 ? -layer_step : layer_step) / 2) / layer_step;
  return fmt::format("dir({},{},{})", step.x - (z * layer_step), step.y, z);
}

std::string enumeration_text(const Model& model, const Enumeration& enumeration, Int value) {
  if (enumeration.fields.empty()) return enumeration.values.at(static_cast<std::size_t>(value));
  std::vector<std::string> texts;
  texts.reserve(enumeration.fields.size());
  for (const auto& [name, domain, weight] : enumeration.fields)
    texts.push_back(to_text(model, value_of_code(model.board, domain, value / weight % domain.size()), domain.type));
  return fmt::format("{}({})", enumeration.name, join(texts, ","));
}

/// The part of a variable that starts at `fields`, once that many of its indices are given.
std::string part_text(const Model& model, const Declared& declared, const Value* fields, std::size_t given) {
  const auto item = [&](const Value& held) {
    return to_text(model, declared.codes ? value_of_code(model.board, *declared.codes, held.number()) : held,
                   declared.type);
  };
  std::vector<std::string> texts;
  if (given < declared.indices.size()) {
    for (Int at = 0; at < declared.indices[given].size(); ++at, fields += declared.stride(given + 1))
      texts.push_back(part_text(model, declared, fields, given + 1));
  } else if (declared.capacity) {
    for (Int at = 1; at <= fields[0].number(); ++at) texts.push_back(item(fields[at]));
  } else {
    return item(fields[0]);
  }
  return '[' + join(texts, ",") + ']';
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

std::span<const NamedDirection> direction_names(Geometry geometry) {
  if (geometry == Geometry::cubes) return cube_directions;
  return geometry == Geometry::hexagons ? hexagon_directions : named_directions;
}

std::size_t Declared::stride(std::size_t given) const {
  return given == indices.size() ? list_size : static_cast<std::size_t>(indices[given].size()) * stride(given + 1);
}

bool Rule::may_reject() const {
  bool found = false;
  for_each_statement(body, [&](const Statement& statement) { found |= statement.verb == Statement::Verb::require; });
  return found;
}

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
      return enumeration_text(model, model.enumerations[type.enumeration], value.number());
    case Kind::string:
      return model.strings[static_cast<std::size_t>(value.number())];
    case Kind::cell:
      return cell_name(value.point());
    case Kind::direction:
      return direction_name(model.geometry, value.point());
    case Kind::cells:
      return '{' + items_text(model, value, type.item()) + '}';
    default:
      return std::to_string(value.number());
  }
}

std::string element_name(const Model& model, const Variable& variable, std::size_t element) {
  const Declared& declared = variable.declared;
  std::vector<std::string> texts;
  for (const Domain& index : declared.indices) {
    const auto code = static_cast<Int>(element / declared.stride(texts.size() + 1)) % index.size();
    texts.push_back(to_text(model, value_of_code(model.board, index, code), index.type));
  }
  return texts.empty() ? variable.name : fmt::format("{}[{}]", variable.name, join(texts, ","));
}

std::string variable_text(const Model& model, const Variable& variable, const Position& position) {
  return variable.name + '=' + part_text(model, variable.declared, position.fields.data() + variable.first, 0);
}

Value value_of_code(const Board& board, const Domain& domain, Int code) {
  if (!domain.values.is_cells()) return domain.values[code];
  return board.point(domain.values.cells().places()[static_cast<std::size_t>(code)]);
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

std::size_t key_words(const Model& model) {
  std::size_t words = 0;
  for (const Expr& part : model.hints.key) words += part.type.is(Kind::cells) ? (model.board.places() + 63) / 64 : 1;
  return words;
}

void keep_leaps(Model& model) {
  for (const auto& [rule, condition] : model.hints.leaps) {
    Expr& guard = model.rules[rule].guard;
    if (guard.is_constant() && guard.value.truth()) {
      guard = condition;
      continue;
    }
    if (guard.op != Op::both) {
      Expr first = std::exchange(guard, {});
      guard = {Op::both,         first.type,        first.place, {}, {}, 0, {}, first.reads_position,
               first.from_level, first.lowest_local};
      guard.args.push_back(std::move(first));
    }
    guard.args.push_back(condition);
    guard.reads_position = guard.reads_position || condition.reads_position;
    guard.from_level = guard.from_level || condition.from_level;
    guard.lowest_local = std::min(guard.lowest_local, condition.lowest_local);
  }
}

std::vector<const Expr*> goal_equations(const Model& model) {
  std::vector<const Expr*> equations;
  if (model.goal) add_equations(model, *model.goal, equations);
  return equations;
}

}  // namespace ramify::rules

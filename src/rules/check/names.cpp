// Resolves a name: a local, a file's own, or a built-in one.
#include <fmt/format.h>

#include <algorithm>

#include "rules/check/expressions.hpp"
#include "rules/check/location.hpp"
#include "support/text.hpp"

namespace ramify::rules {

Expr ExpressionChecker::name(const Node& node) {
  if (const Local* local = scope_.local(node.text)) {
    if (!local->alias) return make(Op::local, local->type, node.place, {}, scope_.slot_of(*local));
    Expr alias = *local->alias;
    alias.place = node.place;
    return alias;
  }
  const Global* global = scope_.global(node.text);
  if (global == nullptr) {
    if (auto built_in = built_in_name(node)) return std::move(*built_in);
    fail_unknown(node);
  }
  if (global->role == Global::Role::function)
    throw Fault(fmt::format("{0} is a function; call it as {0}(...)", node.text));
  if (global->role == Global::Role::constant) {
    const Constant& named = model_.constants[global->index];
    return constant(named.value, named.type, node.place, named.from_level);
  }
  if (global->role == Global::Role::enumeration) {
    const auto size = model_.enumerations[global->index].size();
    return constant(Range{0, size - 1}, {Kind::enumeration, 1, global->index}, node.place);
  }
  return load(*this, location_of(*this, node));
}

std::vector<std::string> ExpressionChecker::built_in_names() {
  std::vector<std::string> names{"true",  "false", "A",     "B",          "players",
                                 "mover", "other", "board", "orthogonal", "diagonal"};
  for (const NamedDirection& named : named_directions) names.emplace_back(named.name);
  return names;
}

Expr ExpressionChecker::directions(bool orthogonal, Place place) const {
  std::vector<Value> steps;
  if (model_.geometry == Geometry::hexagons && !orthogonal) {
    steps = {Point{-1, 2}, Point{1, 1}, Point{2, -1}, Point{1, -2}, Point{-1, -1}, Point{-2, 1}};
    return constant(std::move(steps), direction_type.list(), place);
  }
  const std::span<const NamedDirection> named = direction_names(model_.geometry);
  for (const NamedDirection& flat : named.subspan(orthogonal ? 0 : 4, model_.geometry == Geometry::hexagons ? 6 : 4))
    steps.emplace_back(flat.step);
  for (const NamedDirection& vertical : named.subspan(8)) {
    if (orthogonal) steps.emplace_back(vertical.step);
    for (const NamedDirection& flat : named.first(orthogonal ? 0 : 8))
      steps.emplace_back(Point{vertical.step.x + flat.step.x, flat.step.y});
  }
  return constant(std::move(steps), direction_type.list(), place);
}

std::optional<Expr> ExpressionChecker::built_in_name(const Node& node) {
  const std::string& word = node.text;
  if (word == "true" || word == "false") return constant(Int{word == "true" ? 1 : 0}, {Kind::boolean}, node.place);
  if (word == "A" || word == "B") return constant(Int{word == "B" ? 1 : 0}, {Kind::player}, node.place);
  if (word == "players") return constant(Range{0, 1}, {Kind::player, 1}, node.place);
  if (word == "orthogonal" || word == "diagonal") return directions(word == "orthogonal", node.place);
  if (auto hidden = library_.value(word, node.place)) return hidden;
  for (const NamedDirection& named : direction_names(model_.geometry)) {
    if (word == named.name) return constant(named.step, {Kind::direction}, node.place);
  }
  if (word == "board") {
    need_board(node.place);
    return constant(model_.board.cells(), {Kind::cells}, node.place, model_.board_from_level);
  }
  if (word != "mover" && word != "other") return std::nullopt;
  if (!model_.is_game) throw Fault(fmt::format("only a game has {}, and this is a puzzle", quote(word)));
  Expr mover = make(Op::mover, {Kind::player}, node.place, {});
  if (word == "mover") return mover;
  return make(Op::subtract, {Kind::player}, node.place, operands(constant(Int{1}, {}, node.place), std::move(mover)));
}

void ExpressionChecker::fail_unknown(const Node& node) const {
  const std::vector<std::string> functions = built_in_functions();
  if (std::ranges::find(functions, node.text) != functions.end()) {
    throw Fault(fmt::format("{0} is a function; call it as {0}(...)", node.text), node.place);
  }
  const std::optional<Int> row = parse_integer(std::string_view(node.text).substr(1));
  if (const Point cell{node.text[0] - 'a', row.value_or(0) - 1}; model_.board.contains(cell)) {
    throw Fault(fmt::format("unknown name {}; that cell is cell({}, {})", quote(node.text), cell.x, cell.y),
                node.place);
  }
  std::vector<std::string> known = scope_.names();
  for (const auto& more : {built_in_names(), functions}) known.insert(known.end(), more.begin(), more.end());
  const std::string hint = did_you_mean(node.text, known);
  throw Fault(fmt::format("unknown name {}{}", quote(node.text),
                          hint.empty() ? "; a name is declared before it is used" : hint),
              node.place);
}

}  // namespace ramify::rules

#include "notation/models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "rules/model/model.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using rules::Kind;
using rules::Type;

/// A name in the rules that a notation reads or sets.
struct Need {
  enum class Role : std::uint8_t { param, constant, state };
  Role role;
  std::string_view name;
  Type type;             ///< An array counts as a list.
  std::size_t size = 0;  ///< Of an array, unless it may have any.
};

struct Known {
  Shared (*make)(RulesFile);
  std::vector<Need> needs;
  bool needs_board = false;
};

const std::map<std::string_view, Known>& known_notations() {
  using enum Need::Role;
  constexpr Type number{};
  constexpr Type numbers{Kind::integer, 1};
  constexpr Type text{Kind::string};
  constexpr Type cells{Kind::cells};
  constexpr Type sets{Kind::cells, 1};
  static const std::map<std::string_view, Known> known{
      {"brainvita",
       {brainvita_notation,
        {{param, "layout", text}, {param, "start", cells}, {param, "finish", cells}, {state, "pegs", cells}}}},
      {"connect4",
       {connect4_notation, {{param, "width", number}, {param, "height", number}, {state, "discs", sets, 2}}}},
      {"cube",
       {cube_notation,
        {{state, "corner", numbers, 8},
         {state, "twist", numbers, 8},
         {state, "edge", numbers, 12},
         {state, "flip", numbers, 12}}}},
      {"hanoi",
       {hanoi_notation,
        {{param, "discs", number},
         {param, "pegs", number},
         {param, "start", numbers},
         {param, "target", numbers},
         {state, "peg", numbers}}}},
      {"jugs", {jugs_notation, {{param, "capacity", numbers}, {state, "level", numbers}}}},
      {"klotski", {klotski_notation, {{param, "layout", text}, {param, "exit", cells}}, true}},
      {"missionaries", {missionaries_notation, {{param, "people", numbers}}}},
      {"nim", {nim_notation, {{param, "piles", numbers}, {state, "pile", numbers}}}},
      {"pocket", {pocket_notation, {{state, "corner", numbers, 7}, {state, "twist", numbers, 7}}}},
      {"river", {river_notation, {{param, "cargo", {Kind::string, 1}}, {param, "eats", {Kind::string, 2}}}}},
      {"rushhour", {rushhour_notation, {{param, "lot", text}}, true}},
      {"sokoban",
       {sokoban_notation,
        {{param, "level", text},
         {constant, "floor", cells},
         {constant, "targets", cells},
         {state, "boxes", cells},
         {state, "reach", cells}}}},
      {"tictactoe", {tictactoe_notation, {{state, "marks", sets, 2}}}},
      {"tiles",
       {tiles_notation,
        {{param, "start", numbers}, {param, "width", number}, {param, "target", numbers}, {state, "tile", numbers}},
        true}},
      {"toothpicks", {toothpicks_notation, {{param, "size", number}, {state, "pile", number}}}}};
  return known;
}

bool declares(const rules::Model& model, const Need& need) {
  if (need.role == Need::Role::state) {
    return std::ranges::any_of(model.variables, [&](const rules::Variable& variable) {
      return variable.name == need.name && (variable.is_array ? variable.type.list() : variable.type) == need.type &&
             (need.size == 0 || variable.size() == need.size);
    });
  }
  return std::ranges::any_of(model.constants, [&](const rules::Constant& constant) {
    const bool is_empty_list = constant.type.kind == Kind::unknown && need.type.is_list();
    return constant.name == need.name && (constant.type == need.type || is_empty_list) &&
           (constant.is_parameter || need.role == Need::Role::constant);
  });
}

/// What the rules lack for this notation, or nothing.
std::string lack_of(const rules::Model& model, const Known& notation) {
  if (notation.needs_board && model.board.places() == 0) return "a board";
  for (const Need& need : notation.needs) {
    if (declares(model, need)) continue;
    const char* keyword = need.role == Need::Role::param ? "param" : "const";
    return fmt::format("'{} {}', as {}{}", need.role == Need::Role::state ? "state" : keyword, need.name,
                       describe(model, need.type), need.size == 0 ? "" : fmt::format(" ({} of them)", need.size));
  }
  return "";
}

Shared open_checked(const rules::Source& source, bool is_usual, std::string_view stored) {
  const auto syntax = rules::syntax_of(source);
  const rules::Node* line = syntax->notation();
  RulesFile file{Vocabulary(*syntax), nullptr, false};
  const auto found = known_notations().find(line == nullptr ? stored : line->text);
  if (found != known_notations().end()) {
    auto defaults = std::make_shared<const rules::Program>(source);
    const std::string lack = lack_of(defaults->model(), found->second);
    if (lack.empty()) return found->second.make({std::move(file.vocabulary), std::move(defaults), is_usual});
    if (line != nullptr) {
      throw rules::Fault(fmt::format("this notation needs {}; declare that, or delete this line", lack), line->place);
    }
  } else if (line != nullptr) {
    std::vector<std::string> names;
    for (const auto& [name, notation] : known_notations()) names.emplace_back(name);
    const std::string hint = did_you_mean(line->text, names);
    throw rules::Fault(fmt::format("there is no notation {}{}", quote(line->text),
                                   hint.empty() ? "; there are " + join(names, ", ") : hint),
                       line->place);
  }
  return std::make_shared<const Notation>(std::move(file));
}

}  // namespace

Shared open(const rules::Source& source, bool is_usual, std::string_view stored) {
  try {
    return open_checked(source, is_usual, stored);
  } catch (const rules::Fault& fault) {
    throw InputError(describe(source, fault));
  }
}

}  // namespace ramify::notation

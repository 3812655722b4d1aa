#include "notation/models.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "rules/model/model.hpp"
#include "support/notes.hpp"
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

/// The declarations that could meet the need, in order.
std::vector<std::string> candidates(const rules::Model& model, const Need& need) {
  std::vector<std::string> names;
  for (const rules::Variable& variable : model.variables) {
    const bool fits = (variable.is_array ? variable.type.list() : variable.type) == need.type &&
                      (need.size == 0 || variable.size() == need.size);
    if (need.role == Need::Role::state && fits) names.push_back(variable.name);
  }
  for (const rules::Constant& constant : model.constants) {
    const bool fits = constant.type == need.type || (constant.type.kind == Kind::unknown && need.type.is_list());
    const bool may_serve = constant.is_parameter ? need.role != Need::Role::state : need.role == Need::Role::constant;
    if (fits && may_serve && constant.name != "board") names.push_back(constant.name);
  }
  return names;
}

/// What has another name is taken to be the first of its type that is not needed under its own.
bool meet(const rules::Model& model, const Known& notation, const Need& need, rules::Source& source) {
  const std::vector<std::string> names = candidates(model, need);
  if (std::ranges::count(names, need.name) > 0) return true;
  const auto is_taken = [&](const std::string& name) {
    return std::ranges::any_of(notation.needs, [&](const Need& other) { return source.own_name(other.name) == name; });
  };
  const auto free = std::ranges::find_if_not(names, is_taken);
  const bool is_misused = std::ranges::count(model.variables, need.name, &rules::Variable::name) +
                              std::ranges::count(model.constants, need.name, &rules::Constant::name) >
                          0;
  if (free == names.end() || is_misused || !model.notation) return false;
  source.renamed.emplace(need.name, *free);
  note(fmt::format("the notation takes {} for its {}", quote(*free), quote(need.name)));
  return true;
}

/// What the rules lack for this notation, or nothing.
std::string lack_of(const rules::Model& model, const Known& notation, rules::Source& source) {
  if (notation.needs_board && model.board.places() == 0) return "a board";
  for (const Need& need : notation.needs) {
    if (meet(model, notation, need, source)) continue;
    const char* keyword = need.role == Need::Role::param ? "param" : "const";
    return fmt::format("'{} {}', as {}{}", need.role == Need::Role::state ? "state" : keyword, need.name,
                       describe(model, need.type), need.size == 0 ? "" : fmt::format(" ({} of them)", need.size));
  }
  return "";
}

Shared open_checked(rules::Source& source, bool is_usual, std::string_view stored) {
  const auto syntax = rules::syntax_of(source);
  const rules::Node* line = syntax->notation();
  RulesFile file{Vocabulary(*syntax), nullptr, false};
  const auto found = known_notations().find(line == nullptr ? stored : line->text);
  if (found != known_notations().end()) {
    auto defaults = std::make_shared<const rules::Program>(source);
    const std::string lack = lack_of(defaults->model(), found->second, source);
    if (!source.renamed.empty()) defaults = std::make_shared<const rules::Program>(source);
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

Shared open(rules::Source& source, bool is_usual, std::string_view stored) {
  try {
    return open_checked(source, is_usual, stored);
  } catch (const rules::Fault& fault) {
    throw InputError(describe(source, fault));
  }
}

}  // namespace ramify::notation

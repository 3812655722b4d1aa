#include "notation/spelled.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "rules/check/settings.hpp"
#include "rules/model/model.hpp"
#include "rules/model/packing.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

/// No value holds an equals sign, so each one ends a name.
std::vector<rules::Setting> assignments_in(std::string_view text) {
  std::vector<rules::Setting> found;
  for (std::size_t equals = text.find('='); equals != std::string_view::npos; equals = text.find('=')) {
    const std::string_view before = trim(text.substr(0, equals));
    const std::size_t name = before.find_last_of(" \t\n,;") + 1;
    if (!found.empty()) found.back().value = before.substr(0, before.find_last_not_of(" \t\n,;", name - 1) + 1);
    text.remove_prefix(equals + 1);
    found.push_back({std::string(before.substr(name)), std::string(trim(text))});
  }
  return found;
}

void assign(const rules::Model& model, const rules::Variable& variable, std::string_view text,
            rules::Position& position) {
  const rules::Value value = read_elements(model, variable, text);
  if (std::cmp_not_equal(value.size(), variable.size())) {
    throw rules::Fault(fmt::format("it has {}, not {}", counted(variable.size(), "element"), value.size()));
  }
  for (std::size_t at = 0; at < variable.size(); ++at)
    position.fields[variable.first + at] = value[static_cast<rules::Int>(at)];
  check_types(model, variable, position);
}

}  // namespace

std::string write_spelled(const rules::Program& program, const detail::Key& position) {
  return program.spell(position) + (program.mover(position) == 0 ? "" : fmt::format(" {}=B", mover_name));
}

detail::Key read_spelled(const rules::Program& program, detail::Key rest, std::string_view text) {
  const rules::Model& model = program.model();
  rules::Position position = unpack(model, rest.data());
  std::set<std::string> given;
  std::vector<std::string> names;
  names.reserve(model.variables.size());
  for (const rules::Variable& variable : model.variables) names.push_back(variable.name);
  for (const auto& [name, value] : assignments_in(text)) {
    const auto variable = std::ranges::find(model.variables, name, &rules::Variable::name);
    try {
      if (variable != model.variables.end() && given.insert(name).second) {
        assign(model, *variable, value, position);
      } else if (name == mover_name && model.is_game && given.insert("").second) {
        position.mover = static_cast<int>(read_value(model, value, {rules::Kind::player}).number());
      } else if (given.contains(name == mover_name ? "" : name)) {
        throw InputError(fmt::format("the position gives {} twice; --file takes many positions", name));
      } else {
        throw InputError(
            fmt::format("{} has no state variable {}{}", model.name, quote(name), did_you_mean(name, names)));
      }
    } catch (const rules::Fault& fault) {
      throw InputError(fmt::format("in the position's {}: {}{}", name, fault.what(),
                                   program.settings().empty() ? "" : "; --set gives the parameters that it is for"));
    }
  }
  pack(model, position, rest.data());
  return rest;
}

}  // namespace ramify::notation

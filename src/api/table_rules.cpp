#include "api/table_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "support/text.hpp"
#include "table/same_rules.hpp"

namespace ramify::api {
namespace {

template <class Named>
bool declares_all(const std::vector<Named>& declared, const std::vector<Named>& wanted) {
  return std::ranges::all_of(wanted, [&](const Named& one) {
    return std::ranges::any_of(declared,
                               [&](const Named& other) { return other.name == one.name && other.type == one.type; });
  });
}

/// The table's parameters, with those that the position replaces. Usually that is the first.
rules::Settings settings_for(const Instance& problem, const std::string& position) {
  const std::vector<rules::Setting> recorded = problem.program->settings();
  rules::Settings settings;
  for (std::size_t i = 1; i < recorded.size(); ++i) {
    if (!problem.notation->position_gives(recorded[i].name)) settings[recorded[i].name] = recorded[i].value;
  }
  problem.notation->configure(position, settings);
  if (!recorded.empty() && !settings.contains("")) settings.emplace(recorded[0].name, recorded[0].value);
  return settings;
}

}  // namespace

/// An entry reads the names in today's rules. An older table that lacks some of them gets the plain notation.
std::shared_ptr<const notation::Notation> notation_of(const table::Subject& subject) {
  if (std::ranges::count(catalog::names(), subject.notation) > 0) {
    const catalog::Listed listed = catalog::open(subject.notation);
    if (listed.source.text == subject.program->source().text) return listed.notation;
    const rules::Program today(listed.source);
    const rules::Model& then = subject.program->model();
    if (declares_all(then.constants, today.model().constants) &&
        declares_all(then.variables, today.model().variables)) {
      return listed.notation;
    }
  }
  return std::make_shared<const notation::Notation>();
}

Key position_in_table(const Instance& problem, const std::string& position) {
  const std::string& path = problem.table->path;
  const rules::Program& own = *problem.program;
  const rules::Program stated(own.source(), settings_for(problem, position));
  if (!table::has_same_rules(own.model(), stated.model())) {
    throw InputError(
        fmt::format("{} changes the rules, and not only the start, so {} does not apply to it", quote(position), path));
  }
  const Key start = problem.notation->start(stated, position);
  Key key = own.with_mover(own.start(), stated.mover(start));
  try {
    for (const rules::Variable& variable : own.model().variables) {
      key = own.with(key, variable.name, stated.get(start, variable.name));
    }
  } catch (const rules::PositionError&) {
    throw InputError(
        fmt::format("{} does not hold the position {}: it is outside the table's types", path, quote(position)));
  }
  return key;
}

}  // namespace ramify::api

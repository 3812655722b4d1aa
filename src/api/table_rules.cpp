#include "api/table_rules.hpp"

#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "support/text.hpp"
#include "table/same_rules.hpp"

namespace ramify::api {
namespace {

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

std::shared_ptr<const notation::Notation> notation_of(const table::Subject& subject) {
  return catalog::open(subject.program->source(), subject.notation).notation;
}

Key position_in_table(const Instance& problem, const std::string& position) {
  const std::string& path = problem.table->path;
  const rules::Program& own = *problem.program;
  if (problem.notation->gives_state(position)) return problem.notation->start(own, position);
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

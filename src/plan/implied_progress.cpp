#include "plan/implied_progress.hpp"

#include <fmt/format.h>

#include <random>
#include <set>
#include <utility>

#include "ground/pace.hpp"

namespace ramify {
namespace {

using rules::Int;

/// What every move adds to the variable, or to its size, along one seeded play. 0 unless all add the same.
Int steady_gain(const rules::Program& program, Key position, const rules::Variable& variable) {
  const auto measure = [&](const Key& key) {
    const rules::Value value = program.get(key, variable.name);
    return static_cast<detail::Word>(value.is_cells() ? static_cast<Int>(value.cells().size()) : value.number());
  };
  std::set<detail::Word> gains;
  std::minstd_rand random(1);
  for (int ply = 0; ply < 8 && gains.size() < 2 && !gains.contains(0); ++ply) {
    const std::vector<rules::LegalMove> moves = program.moves(position);
    if (moves.empty()) break;
    for (const rules::LegalMove& move : moves) gains.insert(measure(move.next) - measure(position));
    position = moves[random() % moves.size()].next;
  }
  return gains.size() == 1 ? static_cast<Int>(*gains.begin()) : 0;
}

}  // namespace

std::optional<Task> with_implied_progress(const Task& task) {
  const rules::Program& program = *task.program;
  if (!task.hints || program.model().hints.progress) return std::nullopt;
  try {
    for (const std::size_t number : rules::variables_fixed_by_goal(program.model())) {
      const rules::Variable& variable = program.model().variables[number];
      const bool is_set = variable.type.is(rules::Kind::cells);
      const Int gain =
          is_set || variable.type.is(rules::Kind::integer) ? steady_gain(program, task.start, variable) : 0;
      if (gain == 0) continue;
      rules::Source source{program.source().name, program.source().text};
      source.text += fmt::format("\nprogress {}{}({})\n", gain < 0 ? "-" : "", is_set ? "len" : "", variable.name);
      Task hinted = task;
      hinted.program = std::make_shared<const rules::Program>(std::move(source), program.given_settings());
      return hinted;
    }
  } catch (const InputError&) {
    return std::nullopt;  // The file has its own `len`, or a fault that the search will report if it comes that way.
  }
  return std::nullopt;
}

}  // namespace ramify

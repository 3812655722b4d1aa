// The questions about a whole space: its size, a designer's report, and whether the hints hold in it.
#include <utility>

#include "analysis/analyse.hpp"
#include "api/chance.hpp"
#include "api/scale.hpp"
#include "games/values.hpp"
#include "plan/count.hpp"
#include "rules/analyse/hints.hpp"
#include "rules/analyse/symmetry.hpp"

namespace ramify::api {

Counts count(const Problem& problem, const Request& request) {
  Counts counts(to_count(problem));
  const auto fill = [&](ramify::Counts& found) {
    take_over(counts, found);
    counts.positions = found.positions;
    counts.by_depth = std::move(found.by_depth);
  };
  if (wants_scale(request)) {
    run_at_scale(counts, request, "count", [&](const Instance& task, Meter& meter, const detail::Job& job) {
      const auto space = task.outcome_space(meter, request.fold ? backend::Folding::all : backend::Folding::weighed);
      auto found = detail::count_at_scale(*space, meter, job);
      fill(found);
      return found.usage;
    });
  } else {
    run(counts, request, [&](const Instance& task, Meter& meter) {
      ramify::Counts found = count_positions(task, meter);
      fill(found);
    });
  }
  counts.folded = request.fold && problem.instance().hints && !problem.instance().program->symmetry().is_trivial();
  advise(counts, request);
  return counts;
}

Analysis analyze(const Problem& problem, const Request& request) {
  if (problem.instance().program->has_chance()) return analyze_with_chance(problem, request);
  Analysis result(problem);
  result.findings = std::make_shared<const analysis::Findings>();
  if (!works_alone(result, request, "an analysis is made in memory")) return result;
  run(result, request, [&](const Instance& task, Meter& meter) {
    result.findings = std::make_shared<const analysis::Findings>(analysis::analyse(task, meter));
    take_over(result, *result.findings);
    if (result.status == Status::solved) result.canonical = games::canonical_value(*task.program, task.start, meter);
  });
  return result;
}

Checked check(const Problem& problem, const Request& request) {
  if (!problem.instance().hints) throw InputError("check tests the hints, so it does not take --no-hints");
  Checked checked(problem);
  run(checked, request, [&](const Instance& task, Meter& meter) {
    const rules::Program& program = *task.program;
    meter.set_activity("checking");
    const rules::Tested tested = rules::test_hints(program, task.start, rules::Testing::thorough, meter);
    checked.status = Status::solved;
    checked.hints = rules::hint_names(program.model());
    checked.symmetries.assign(program.symmetry().names().begin() + 1, program.symmetry().names().end());
    checked.positions = tested.positions;
    checked.exhaustive = tested.complete;
  });
  return checked;
}

}  // namespace ramify::api

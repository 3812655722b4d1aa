#include "plan/count.hpp"

#include <fmt/core.h>

#include "cli/positions.hpp"
#include "cli/scale.hpp"
#include "rules/analyse/symmetry.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report report_census(const Problem& problem, const Counts& census) {
  Report report = report_of(census);
  report.json["positions"] = census.positions;
  report.json["by_depth"] = census.by_depth;
  const bool folded = problem.options.fold && problem.hints && !problem.program->symmetry().is_trivial();
  report.summary = counted(census.positions, "position") + (folded ? " up to symmetry" : "");
  const std::size_t depths = census.by_depth.size();
  if (depths > 0 && (census.status == Status::stopped || problem.options.budget.depth == depths - 1)) {
    report.summary += " within " + counted(depths - 1, "move");
  }
  if (census.status == Status::stopped)
    report.summary = fmt::format("Stopped: {}. So far, {}", census.reason, report.summary);
  report.text = problem.heading() + fmt::format("\n{:>7}  {:>15}\n", "depth", "positions");
  for (std::size_t depth = 0; depth < depths; ++depth)
    report.text += fmt::format("{:>7}  {:>15}\n", depth, with_commas(census.by_depth[depth]));
  report.text += '\n' + report.summary + ".\n";
  if (problem.options.fold && !folded) report.text += "--fold changed nothing: no symmetry hint is in use.\n";
  report.text += effort_text(census);
  return report;
}

Report count_at_scale(const Problem& problem, const Arguments& arguments) {
  scale::Measured<Counts> census;
  run_at_scale(problem, arguments, "count", [&](Meter& meter, const detail::Job& job) {
    const auto space = problem.space(meter, problem.options.fold ? backend::Folding::all : backend::Folding::weighed);
    census = detail::count_at_scale(*space, meter, job);
  });
  return with_usage(report_census(problem, census), census.usage, arguments);
}

Report count(const Problem& problem, const Arguments& arguments) {
  if (wants_scale(arguments)) return count_at_scale(problem, arguments);
  Counts census;
  run_watched(problem, [&](Meter& meter) { census = count_positions(problem, meter); });
  return suggesting_work(report_census(problem, census));
}

}  // namespace

Verb count_verb() {
  return {.name = "count",
          .summary = "The positions in reach, by distance from the start",
          .examples = {"ramify count tictactoe", "ramify count brainvita --fold", "ramify count connect4 --depth 8"},
          .options = model_options() + std::vector<Option>{{"--fold", "", "Count up to symmetry"}} + file_options() +
                     budget_options() + work_options(),
          .run = [](const Arguments& arguments) {
            return for_each_position(arguments, [&](const Problem& problem) { return count(problem, arguments); });
          }};
}

}  // namespace ramify::cli

#include <fmt/format.h>

#include <memory>

#include "cli/board.hpp"
#include "cli/plan_text.hpp"
#include "cli/positions.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report report_counts(const api::Problem& problem, const api::Request& request) {
  const auto counts = std::make_shared<const api::Counts>(api::count(problem, request));
  Report report = report_of(*counts, api::record_of(*counts));
  report.summary = counted(counts->positions, "position") + (counts->folded ? " up to symmetry" : "");
  const std::size_t depths = counts->by_depth.size();
  if (depths > 0 && (counts->status == Status::stopped || request.budget.depth == depths - 1)) {
    report.summary += " within " + counted(depths - 1, "move");
  }
  if (counts->status == Status::stopped)
    report.summary = fmt::format("Stopped: {}. So far, {}", counts->reason, report.summary);
  report.show = [counts] {
    print_bytes(heading_text(counts->problem) + fmt::format("\n{:>7}  {:>15}\n", "depth", "positions"));
    for (std::size_t depth = 0; depth < counts->by_depth.size(); ++depth)
      print_bytes(fmt::format("{:>7}  {:>15}\n", depth, with_commas(counts->by_depth[depth])));
  };
  report.text = '\n' + report.summary + ".\n";
  if (request.fold && !counts->folded) report.text += "--fold changed nothing: no symmetry hint is in use.\n";
  report.text += effort_text(*counts);
  return report;
}

Report explain_counts(const api::Problem& problem, const api::Request& request) {
  return report_plan(api::explain_count(problem, request));
}

}  // namespace

Verb count_verb() {
  return {.name = "count",
          .summary = "The positions in reach, by distance from the start",
          .examples = {"ramify count tictactoe", "ramify count brainvita --fold", "ramify count connect4 --depth 8"},
          .options = model_options() + std::vector<Option>{{"--fold", "", "Count up to symmetry"}} + explain_options() +
                     file_options() + budget_options() + work_options(),
          .run = [](const Arguments& arguments) {
            return for_each_position(load_rules(arguments), arguments,
                                     arguments.has("--explain") ? explain_counts : report_counts);
          }};
}

}  // namespace ramify::cli

#include "cli/plan_text.hpp"

#include <fmt/format.h>

#include <ramify/plan/plan.hpp>

#include "cli/board.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::string search_text(const detail::Stage& stage) {
  return fmt::format("{}{}{}", name_of(stage.algorithm), stage.why.empty() ? "" : ", because ", stage.why);
}

/// When the technique's first stage begins.
std::string start_text(const detail::Plan& plan, detail::Technique technique) {
  for (const detail::Stage& stage : plan.stages) {
    if (stage.technique != technique) continue;
    if (stage.after == detail::unlimited) return " (if memory runs out)";
    return stage.after == 0 ? "" : fmt::format(" (after {})", counted(stage.after, "position"));
  }
  return "";
}

}  // namespace

std::vector<Option> explain_options() {
  return {{"--explain", "", "Print the plan without searching: the search, and each technique taken or declined"}};
}

Report report_plan(const api::Plan& plan) {
  Report report = report_of(plan, api::record_of(plan));
  report.show = [problem = plan.problem] { print_bytes(heading_text(problem) + '\n'); };
  if (plan.status != Status::solved) return report;
  const detail::Plan& chosen = *plan.details;
  report.summary = search_text(chosen.search());
  report.text = fmt::format("Search: {}.\n", report.summary);
  if (&chosen.search() != &chosen.plain) report.text += fmt::format("Plain search: {}.\n", search_text(chosen.plain));
  if (chosen.fallback) report.text += fmt::format("If memory runs out: {}.\n", search_text(*chosen.fallback));
  if (!chosen.taken.empty()) report.text += "\nTaken:\n";
  for (const detail::Decision& taken : chosen.taken)
    report.text += fmt::format("  {}{}: {}\n", taken.name(), start_text(chosen, taken.technique), taken.reason);
  if (!chosen.declined.empty()) report.text += "\nDeclined:\n";
  for (const detail::Decision& declined : chosen.declined)
    report.text += fmt::format("  {}: {}\n", declined.name(), declined.reason);
  return report;
}

}  // namespace ramify::cli

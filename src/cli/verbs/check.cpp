#include <fmt/format.h>

#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/report.hpp"
#include "ir/lower.hpp"
#include "rules/model/model.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report check_model(const Arguments& arguments) {
  const api::Request request = read_options(arguments);
  const api::Problem problem = load_problem(arguments);
  const api::Checked checked = watched([&] { return api::check(problem, request); });
  Report report = report_of(checked, api::record_of(checked));
  if (checked.status != Status::solved) return report;
  const rules::Program& program = *problem.instance().program;
  const std::vector<std::string>& hints = checked.hints;
  const std::vector<std::string>& symmetries = checked.symmetries;
  report.text = fmt::format("{}: the types are sound, and a position takes {}.\n", program.source().name,
                            counted(8 * program.start().size(), "byte"));
  if (program.model().hints.board != rules::BoardSymmetry::none) {
    report.text += symmetries.empty() ? "No symmetry keeps the board and the rules' constant cells in place.\n"
                                      : fmt::format("Symmetries used: {}.\n", join(symmetries, ", "));
  }
  const std::string what =
      hints.empty() ? "The ranges" : fmt::format("The ranges and the hints ({})", join(hints, ", "));
  report.text +=
      checked.exhaustive
          ? fmt::format("{} hold in every position: {} in all.\n", what, with_commas(checked.positions))
          : fmt::format(
                "{} hold in a sample of {}: the nearest, and seeded play. The space is too large to test it all.\n",
                what, counted(checked.positions, "position"));
  if (arguments.has("--ir")) {
    const auto module = ir::lower(program.model(), ir::Layout::standard(program.model()), {});
    report.text += module ? to_text(*module) : "The rules are past what is compiled, and stay with the interpreter.\n";
  }
  return report;
}

}  // namespace

Verb check_verb() {
  return {.name = "check",
          .summary = "Check a model's types, ranges and hints",
          .examples = {"ramify check my.rules", "ramify check tictactoe --set width=4"},
          .options = model_options() +
                     std::vector<Option>{{"--ir", "", "Also print the code that the rules are lowered to"}} +
                     resource_options(),
          .run = [](const Arguments& arguments) { return print_verdict(check_model, "ok", arguments); }};
}

}  // namespace ramify::cli

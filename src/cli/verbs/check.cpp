#include <fmt/core.h>

#include "cli/problem.hpp"
#include "cli/report.hpp"
#include "rules/analyse/hints.hpp"
#include "rules/analyse/symmetry.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report check(const Arguments& arguments) {
  const Problem problem = load_problem(arguments);
  if (!problem.hints) throw InputError("check tests the hints, so it does not take --no-hints");
  const rules::Program& program = *problem.program;
  rules::Tested tested;
  run_watched(problem, [&](Meter& meter) {
    meter.set_activity("checking");
    tested = rules::test_hints(program, problem.start, rules::Testing::thorough, meter);
  });
  const std::vector<std::string> hints = rules::hint_names(program.model());
  const std::vector<std::string> symmetries(program.symmetry().names().begin() + 1, program.symmetry().names().end());
  Report report;
  report.json.update({{"ok", true},
                      {"hints", hints},
                      {"symmetries", symmetries},
                      {"positions", tested.positions},
                      {"exhaustive", tested.complete}});
  report.text = fmt::format("{}: the types are sound, and a position takes {}.\n", program.source().name,
                            counted(8 * program.start().size(), "byte"));
  if (program.model().hints.board != rules::BoardSymmetry::none) {
    report.text += symmetries.empty() ? "No symmetry keeps the board and the rules' constant cells in place.\n"
                                      : fmt::format("Symmetries used: {}.\n", join(symmetries, ", "));
  }
  const std::string what =
      hints.empty() ? "The ranges" : fmt::format("The ranges and the hints ({})", join(hints, ", "));
  report.text +=
      tested.complete
          ? fmt::format("{} hold in every position: {} in all.\n", what, with_commas(tested.positions))
          : fmt::format(
                "{} hold in a sample of {}: the nearest, and seeded play. The space is too large to test it all.\n",
                what, counted(tested.positions, "position"));
  return report;
}

}  // namespace

Verb check_verb() {
  return {.name = "check",
          .summary = "Check a model's types, ranges and hints",
          .examples = {"ramify check my.rules", "ramify check tictactoe --set width=4"},
          .options = model_options() + std::vector<Option>{time_option()},
          .run = [](const Arguments& arguments) { return print_verdict(check, "ok", arguments); }};
}

}  // namespace ramify::cli

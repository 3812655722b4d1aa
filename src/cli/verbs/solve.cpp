#include <fmt/format.h>

#include <utility>

#include "cli/answers.hpp"
#include "cli/board.hpp"
#include "cli/plan_text.hpp"
#include "cli/positions.hpp"
#include "report/view.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

void check_listing(const Arguments& arguments) {
  const bool all = arguments.has("--all");
  if (!all && arguments.has("--limit")) throw InputError("--limit goes with --all");
  if (arguments.has("--proof") && (is_batch(arguments) || arguments.has("--explain")))
    throw InputError("--proof is for one position, and does not go with --file, --sweep, --csv or --explain");
  if (all && arguments.has("--unique")) throw InputError("--all and --unique exclude each other");
  for (const char* counts : {"--all", "--unique"}) {
    for (const char* other : {"--any", "--explain"}) {
      if (arguments.has(counts) && arguments.has(other))
        throw InputError(fmt::format("{} and {} exclude each other", counts, other));
    }
  }
  // A row's solutions wait in memory for the rows before it.
  if (all && is_batch(arguments) && !arguments.number("--limit", 0, 10'000))
    throw InputError("with --file, --sweep or --csv, --all needs --limit");
}

Report solution_line(const api::Answer& answer, std::uint64_t number) {
  Report line;
  line.json = api::solution_json(answer, number);
  std::string text = join(line.json["moves"].get<std::vector<std::string>>(), ", ");
  if (answer.play->empty()) text = "(no move: the start is a goal)";
  if (answer.transcript) text += fmt::format("  ({}: {})", answer.transcript->first, answer.transcript->second);
  line.text = fmt::format("{}. {}\n", number, text);
  return line;
}

/// Prints the solutions as they are found, and returns the report that closes the list. In a batch, it holds them.
Report list_solutions(const api::Problem& problem, const api::Request& request, const Arguments& arguments) {
  const auto heading = [problem] { print_bytes(heading_text(problem) + '\n'); };
  std::uint64_t listed = 0;
  Json kept = Json::array();
  const auto take = [&](const api::Answer& answer) {
    Report line = solution_line(answer, ++listed);
    if (listed == 1) line.show = heading;
    is_batch(arguments) ? kept.push_back(std::move(line.json)) : static_cast<void>(print(line, arguments));
  };
  const api::Listing listing = api::solve_all(problem, take, arguments.number("--limit"), request);
  if (!listing.play) return report_answer(static_cast<const api::Answer&>(listing), request);
  Report report = report_of(listing, api::record_of(listing));
  if (is_batch(arguments)) report.json["solutions"] = std::move(kept);
  const auto& count = listing.shortest_solutions;
  std::string among = "the";
  if (count) among = count == "infinite" ? "endlessly many" : report::big_count_text(*count);
  report.summary = fmt::format("{}{} of {} shortest solution{} listed, at a cost of {}",
                               listing.status == Status::stopped ? "Stopped: " + listing.reason + ". " : "",
                               with_commas(listed), among, count == "1" ? "" : "s", listing.play->cost());
  report.text = (listed > 0 ? "\n" : "") + report.summary + ".\n" + effort_text(listing);
  if (listed == 0) report.show = heading;
  return report;
}

Exit run_solve(const Arguments& arguments) {
  check_listing(arguments);
  const auto ask = [&](const api::Problem& problem, const api::Request& request) {
    if (arguments.has("--explain")) return report_plan(api::explain(problem, request));
    if (arguments.has("--all")) return list_solutions(problem, request, arguments);
    return report_answer(api::solve(problem, request), request);
  };
  return for_each_position(load_rules(arguments), arguments, ask);
}

}  // namespace

Verb solve_verb() {
  const std::vector<Option> own{{"--all", "", "Puzzles: count the shortest solutions, and list them"},
                                {"--limit", "N", "With --all: list no more than N"},
                                {"--unique", "", "Puzzles: say whether there is a second shortest solution"},
                                {"--each", "", "Games, and puzzles with chance: the value of every move"},
                                {"--line", "", "Games: best play to the end"},
                                {"--proof", "FILE", "Games: write the strategy that achieves the value"}};
  return {
      .name = "solve",
      .summary = "The cheapest way to a puzzle's goal, or perfect play in a game",
      .examples = {"ramify solve jugs 3,5 --set target=4", "ramify solve brainvita", "ramify solve nim 1,3,5,7 --each",
                   "ramify solve tictactoe --after \"b2 a2\" --line", "ramify solve my.rules --time 30s --json"},
      .options = model_options() + search_options() + own + explain_options() + file_options() + budget_options() +
                 work_options(),
      .run = run_solve};
}

}  // namespace ramify::cli

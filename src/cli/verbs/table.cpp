// ramify table: builds, queries and verifies a file with every position's value.
#include <fmt/format.h>

#include <cstdlib>

#include "chance/rating.hpp"
#include "cli/answers.hpp"
#include "cli/board.hpp"
#include "cli/monitor.hpp"
#include "cli/positions.hpp"
#include "cli/prospects.hpp"
#include "report/chance.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::string tally_text(const api::TableInfo& table, const Json& json) {
  if (table.prospect) {
    const bool game = table.problem.is_game();
    return fmt::format("{}The start gives {}.\n", report::census_text(*table.census, game),
                       chance::prospect_text(table.prospect->probability, table.prospect->expected, game));
  }
  const Value& start = table.start;
  if (!table.problem.is_game()) {
    if (table.losses == table.positions) return "None of them is a goal.\n";
    return fmt::format("The cost to a goal is {} from the start and {} at most. Dead ends: {}.\n", start.score,
                       table.hardest, with_commas(table.losses));
  }
  const std::string extent = table.problem.instance().program->is_scored()
                                 ? fmt::format(" by {}", std::abs(start.score))
                                 : " in " + counted(start.plies, "ply", "plies");
  return fmt::format("For the player to move: {}, {} and {}. The start is a {}{}.\n", counted(table.wins, "win"),
                     counted(table.losses, "loss", "losses"), counted(table.draws, "draw"),
                     json["value"].get<std::string>(), start.score == 0 ? "" : extent);
}

/// `done` opens the sentence about the file, and `undone` is all that is said if the work was stopped.
Report report_table(const api::TableInfo& table, std::string_view done, std::string_view undone) {
  Report report = report_of(table, api::record_of(table));
  report.show = [problem = table.problem] { print_bytes(heading_text(problem) + '\n'); };
  report.text = table.status == Status::solved
                    ? fmt::format("{} {}: {} in {}.\n{}", done, table.file, counted(table.positions, "position"),
                                  byte_size(table.bytes), tally_text(table, report.json))
                    : fmt::format("Stopped: {}. {}\n", table.reason, undone);
  api::Result effort = static_cast<const api::Result&>(table);
  if (table.exhaustive && !table.assumes.empty()) {
    report.text += "Every symmetric image was checked too, so no hint is trusted.\n";
    effort.assumes.clear();
  }
  report.text += effort_text(effort);
  return report;
}

Exit build(const Arguments& arguments) {
  const api::Request request = read_options(arguments);
  const api::Problem problem = load_problem(arguments);
  const auto table = watched([&] { return api::build_table(problem, *arguments.text("--output"), request); });
  return print(report_table(table, "Wrote", "No table was written."), arguments);
}

Exit query(const Arguments& arguments) {
  const auto ask = [](const api::Problem& problem, const api::Request& request) {
    return report_answer(api::solve(problem, request), request);
  };
  return for_each_position(open_table(*arguments.text("FILE"), arguments), arguments, ask);
}

Exit verify(const Arguments& arguments) {
  const api::Request request = read_options(arguments);
  const api::Problem problem = open_table(*arguments.text("FILE"), arguments).bind();
  const auto table = watched([&] { return api::verify_table(problem, request); });
  return print(report_table(table, "Every checksum and every value holds in", "It found no fault so far."), arguments);
}

}  // namespace

Verb table_verb() {
  const std::vector<Option> file{{"FILE", "", "A table file", true}};
  const std::vector<Option> question{{"POSITION", "", "Another start, in the model's notation"},
                                     {"--after", "MOVES", "Start after these moves"},
                                     {"--each", "", "Games, and puzzles with chance: the value of every move"},
                                     {"--line", "", "Games: best play to the end"},
                                     {"--file", "LIST", "Many positions, one a line; - is standard input"},
                                     {"--csv", "", "Print the table as CSV"}};
  const std::vector<Option> output{{"-o,--output", "FILE", "Where to write the table", true}};
  return {.name = "table",
          .summary = "Build, query or verify a file with every position's value",
          .examples = {"ramify table build dodgem -o dodgem.table", "ramify table query dodgem.table --each"},
          .options = {},
          .run = {},
          .subverbs = {{.name = "build",
                        .summary = "Solve every position in reach of the start, and write the table",
                        .examples = {"ramify table build quixo --set size=3 -o quixo.table"},
                        .options = model_options() + output + budget_options() + work_options(),
                        .run = build},
                       {.name = "query",
                        .summary = "Answer as solve does, from a table",
                        .examples = {"ramify table query quixo.table --after \"a3 east\" --each"},
                        .options = file + question + budget_options(),
                        .run = query},
                       {.name = "verify",
                        .summary = "Check the checksums, and then each value against its children",
                        .examples = {"ramify table verify quixo.table"},
                        .options = file + budget_options(),
                        .run = verify}}};
}

}  // namespace ramify::cli

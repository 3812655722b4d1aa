// ramify table: builds, queries and verifies a file with every position's value.
#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "cli/answers.hpp"
#include "cli/positions.hpp"
#include "cli/scale.hpp"
#include "cli/table_problem.hpp"
#include "plan/game.hpp"
#include "support/text.hpp"
#include "table/build.hpp"
#include "table/verify.hpp"

namespace ramify::cli {
namespace {

std::string game_tally(const Problem& problem, const table::Tally& tally, Json& json) {
  const bool scored = problem.program->is_scored();
  const Value& start = tally.start;
  const std::string verdict =
      std::array{"loss", "draw", "win"}.at(static_cast<std::size_t>(std::clamp<Score>(start.score, -1, 1) + 1));
  json.update({{"wins", tally.positive},
               {"losses", tally.negative},
               {"draws", tally.zero},
               {"longest", scored ? Json() : Json(tally.most_plies)},
               {"value", verdict},
               {"plies", scored || start.score == 0 ? Json() : Json(start.plies)},
               {"score", scored ? Json(start.score) : Json()}});
  const std::string extent =
      scored ? fmt::format(" by {}", std::abs(start.score)) : " in " + counted(start.plies, "ply", "plies");
  return fmt::format("For the player to move: {}, {} and {}. The start is a {}{}.\n", counted(tally.positive, "win"),
                     counted(tally.negative, "loss", "losses"), counted(tally.zero, "draw"), verdict,
                     start.score == 0 ? "" : extent);
}

std::string puzzle_tally(const table::Tally& tally, Json& json) {
  const bool any = tally.negative < tally.records();
  json.update({{"dead_ends", tally.negative},
               {"hardest", any ? Json(tally.highest_score) : Json()},
               {"cost", any ? Json(tally.start.score) : Json()},
               {"length", any ? Json(tally.start.plies) : Json()}});
  if (!any) return "None of them is a goal.\n";
  return fmt::format("The cost to a goal is {} from the start and {} at most. Dead ends: {}.\n", tally.start.score,
                     tally.highest_score, with_commas(tally.negative));
}

/// `done` opens the sentence about the file, and `undone` is all that is said if the work was stopped.
Report report_tally(const Problem& problem, const table::Tally& tally, const std::string& path, std::string_view done,
                    std::string_view undone) {
  Report report = report_of(tally);
  report.json["file"] = path;
  report.text = problem.heading() + '\n';
  if (tally.status == Status::solved) {
    report.json.update({{"bytes", tally.bytes}, {"positions", tally.records()}});
    report.text +=
        fmt::format("{} {}: {} in {}.\n", done, path, counted(tally.records(), "position"), byte_size(tally.bytes));
    report.text +=
        problem.program->is_game() ? game_tally(problem, tally, report.json) : puzzle_tally(tally, report.json);
  } else {
    report.text += fmt::format("Stopped: {}. {}\n", tally.reason, undone);
  }
  report.text += effort_text(tally);
  return report;
}

Exit build(const Arguments& arguments) {
  const Problem problem = load_problem(arguments);
  const std::string model = *arguments.text("MODEL");
  const std::string path = *arguments.text("--output");
  const bool listed = std::ranges::count(catalog::names(), model) > 0;
  if (std::error_code ignored; !listed && std::filesystem::equivalent(model, path, ignored)) {
    throw InputError(fmt::format("the table would replace its own rules, {}; give -o another name", path));
  }
  const std::string notation = listed ? model : "";
  scale::Measured<table::Tally> tally;
  const auto report = [&] { return report_tally(problem, tally, path, "Wrote", "No table was written."); };
  if (arguments.has("--work")) {
    run_at_scale(problem, arguments, "table build", [&](Meter& meter, const detail::Job& job) {
      tally = table::build_at_scale(problem, notation, path, meter, job);
    });
    return print(with_usage(report(), tally.usage, arguments), arguments);
  }
  if (!works_alone(arguments, "ranks share a table only with --work")) return Exit::solved;
  run_watched(problem, [&](Meter& meter) { tally = {table::build(problem, notation, path, meter), {}}; });
  return print(suggesting_work(report()), arguments);
}

Report look_up(table::Table& table, const Problem& problem, const Arguments& arguments) {
  const GameQuestion question{arguments.has("--each"), arguments.has("--line")};
  if (!problem.program->is_game() && (question.each || question.line)) {
    throw InputError(fmt::format("--each and --line are for games, and {} is a puzzle", problem.program->name()));
  }
  Report report;
  run_watched(problem, [&](Meter& meter) {
    if (problem.program->is_game()) {
      GameAnswer answer;
      detail::run_metered(answer, meter, [&] { consult(table, problem, question, meter, answer); });
      report = report_game(problem, answer, question, arguments.json());
    } else {
      report = report_puzzle(problem, table.solve_puzzle(problem.start, meter), arguments.json());
    }
  });
  report.json["stats"]["algorithm"] = "table";
  return report;
}

Exit query(const Arguments& arguments) {
  const std::string path = *arguments.text("FILE");
  if (!is_batch(arguments)) {
    const TableProblem problem = open_table(path, arguments);
    return print(look_up(*problem.table, problem, arguments), arguments);
  }
  table::Table table(path);
  std::mutex reading;
  return for_each_row(table_loader(table, path, arguments), arguments, [&](const Problem& problem) {
    const std::scoped_lock lock(reading);
    return look_up(table, problem, arguments);
  });
}

Exit verify(const Arguments& arguments) {
  const std::string path = *arguments.text("FILE");
  const TableProblem problem = open_table(path, arguments);
  table::Tally tally;
  run_watched(problem, [&](Meter& meter) { tally = table::verify(*problem.table, meter); });
  Report report =
      report_tally(problem, tally, path, "Every checksum and every value holds in", "It found no fault so far.");
  report.json["stats"]["algorithm"] = "table";
  report.json["ok"] = tally.status == Status::solved ? Json(true) : Json();
  return print(report, arguments);
}

}  // namespace

Verb table_verb() {
  const std::vector<Option> file{{"FILE", "", "A table file", true}};
  const std::vector<Option> question{{"POSITION", "", "Another start, in the model's notation"},
                                     {"--after", "MOVES", "Start after these moves"},
                                     {"--each", "", "Games: the value of every move"},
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

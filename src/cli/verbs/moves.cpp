#include <fmt/core.h>

#include "cli/answers.hpp"
#include "cli/faults.hpp"
#include "cli/positions.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report list_moves(const Problem& problem) {
  const rules::Program& program = *problem.program;
  const int mover = program.mover(problem.start);
  Report report;
  report.json["position"] = problem.write(problem.start);
  if (program.is_game()) report.json["mover"] = player_name(mover);
  report.text = problem.heading() + '\n';
  if (program.is_goal(problem.start)) report.text += "This position is a goal.\n";

  std::vector<std::string> labels;
  std::string listing;
  for (const rules::LegalMove& move : program.moves(problem.start)) {
    labels.push_back(move.label);
    listing += fmt::format("  {}{}\n", move.label, move.cost == 1 ? "" : fmt::format(" (cost {})", move.cost));
  }
  report.json["moves"] = labels;
  report.summary = counted(labels.size(), "legal move");
  if (const Outcome outcome = program.outcome(problem.start); outcome.over) {
    report.text += outcome.score == 0
                       ? "The game is over: a draw.\n"
                       : fmt::format("The game is over: {} has won.\n", winner_name(outcome.score, mover));
  } else {
    report.text += (program.is_game() ? player_name(mover) + " has " : "") + report.summary +
                   (labels.empty() ? ".\n" : ":\n") + listing;
  }
  return report;
}

}  // namespace

Verb moves_verb() {
  return {.name = "moves",
          .summary = "Show a position and its legal moves",
          .examples = {"ramify moves brainvita", "ramify moves tictactoe --after b2"},
          .options = model_options() + file_options(),
          .run = [](const Arguments& arguments) {
            return for_each_position(arguments, [](const Problem& problem) {
              Report report;
              explaining_faults(problem, [&] { report = list_moves(problem); });
              return report;
            });
          }};
}

}  // namespace ramify::cli

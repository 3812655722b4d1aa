#include <fmt/format.h>

#include <memory>

#include "cli/board.hpp"
#include "cli/positions.hpp"
#include "cli/prospects.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report list_moves(const api::Problem& problem, const api::Request& /*request*/) {
  const auto choices = std::make_shared<const api::Choices>(api::choices(problem));
  const api::Verified start = api::verify(problem, std::string_view());
  Report report = report_of(api::record_of(*choices));
  const bool rolls = problem.instance().program->has_chance();
  report.summary = counted(rolls ? report.json["moves"].size() : choices->moves.size(), "legal move");
  report.show = [choices] { print_bytes(heading_text(choices->problem) + '\n'); };
  if (start.winner) {
    report.text =
        fmt::format("The game is over: {}.\n", start.winner == "draw" ? "a draw" : *start.winner + " has won");
    return report;
  }
  if (start.complete) report.text = "This position is a goal.\n";
  if (problem.is_game()) report.text += report.json["mover"].get<std::string>() + " has ";
  report.text += report.summary + (choices->moves.empty() ? ".\n" : ":\n");
  if (rolls) {
    report.text += outcomes_text(report.json);
    return report;
  }
  for (const api::LegalMove& move : choices->moves)
    report.text += fmt::format("  {}{}\n", move.label, move.cost == 1 ? "" : fmt::format(" (cost {})", move.cost));
  return report;
}

}  // namespace

Verb moves_verb() {
  return {.name = "moves",
          .summary = "Show a position and its legal moves",
          .examples = {"ramify moves brainvita", "ramify moves tictactoe --after b2"},
          .options = model_options() + file_options() + resource_options(),
          .run = [](const Arguments& arguments) {
            return for_each_position(load_rules(arguments), arguments, list_moves);
          }};
}

}  // namespace ramify::cli

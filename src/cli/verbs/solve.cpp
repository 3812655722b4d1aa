#include "cli/answers.hpp"
#include "cli/positions.hpp"

namespace ramify::cli {
namespace {

void reject_misfits(const Problem& problem, const Arguments& arguments) {
  const bool game = problem.program->is_game();
  const std::string kind = problem.program->name() + (game ? " is a game" : " is a puzzle");
  for (const char* option :
       game ? std::vector{"--any", "--shortest", "--seen"} : std::vector{"--each", "--line", "--weak"}) {
    if (arguments.has(option))
      throw InputError(std::string(option) + (game ? " is for puzzles, and " : " is for games, and ") + kind);
  }
  const Algorithm algorithm = problem.options.algorithm;
  if (algorithm != Algorithm::automatic && game != (algorithm >= Algorithm::minimax)) {
    throw InputError(std::string(name_of(algorithm)) + (game ? " solves puzzles, and " : " solves games, and ") + kind);
  }
}

Report solve(const Problem& problem, const Arguments& arguments) {
  reject_misfits(problem, arguments);
  const GameQuestion question{arguments.has("--each"), arguments.has("--line")};
  Report report;
  run_watched(problem, [&](Meter& meter) {
    report = problem.program->is_game()
                 ? report_game(problem, problem.entry->solve_game(problem, question, meter), question, arguments.json())
                 : report_puzzle(problem, problem.entry->solve_puzzle(problem, meter), arguments.json());
  });
  return report;
}

}  // namespace

Verb solve_verb() {
  return {
      .name = "solve",
      .summary = "The cheapest way to a puzzle's goal, or perfect play in a game",
      .examples = {"ramify solve jugs 3,5 --set target=4", "ramify solve brainvita", "ramify solve nim 1,3,5,7 --each",
                   "ramify solve tictactoe --after \"b2 a2\" --line", "ramify solve my.rules --time 30s --json"},
      .options = model_options() + search_options() +
                 std::vector<Option>{{"--each", "", "Games: the value of every move"},
                                     {"--line", "", "Games: best play to the end"}} +
                 file_options() + budget_options(),
      .run = [](const Arguments& arguments) {
        return for_each_position(arguments, [&](const Problem& problem) { return solve(problem, arguments); });
      }};
}

}  // namespace ramify::cli

#include "cli/all_solutions.hpp"
#include "cli/answers.hpp"
#include "cli/positions.hpp"
#include "cli/scale.hpp"
#include "plan/puzzle.hpp"

namespace ramify::cli {
namespace {

void reject_misfits(const Problem& problem, const Arguments& arguments) {
  const bool game = problem.program->is_game();
  const std::string kind = problem.program->name() + (game ? " is a game" : " is a puzzle");
  for (const char* option :
       game ? std::vector{"--any", "--shortest", "--seen", "--all"} : std::vector{"--each", "--line", "--weak"}) {
    if (arguments.has(option))
      throw InputError(std::string(option) + (game ? " is for puzzles, and " : " is for games, and ") + kind);
  }
  const Algorithm algorithm = problem.options.algorithm;
  if (algorithm != Algorithm::automatic && game != (algorithm >= Algorithm::minimax)) {
    throw InputError(std::string(name_of(algorithm)) + (game ? " solves puzzles, and " : " solves games, and ") + kind);
  }
}

/// Why no sweep can answer the question. Empty if one can.
std::string obstacle_to_scale(const Problem& problem) {
  if (problem.program->is_game()) return "a game is solved in memory; `table build` takes one to disk and to ranks";
  if (detail::runs_at_scale(problem.options.algorithm)) return "";
  return std::string(name_of(problem.options.algorithm)) + " runs in memory; bfs and layered go to disk and to ranks";
}

Report solve_at_scale(const Problem& problem, const Arguments& arguments) {
  PuzzleAnswer answer;
  scale::Usage usage;
  run_at_scale(problem, arguments, "solve", [&](Meter& meter, const detail::Job& job) {
    const auto space = problem.space(meter);
    const auto route = detail::solve_at_scale(*space, problem.options, meter, job);
    answer = answer_of(*space, route);
    usage = route.usage;
  });
  return with_usage(report_puzzle(problem, answer, arguments.json()), usage, arguments);
}

Report solve(const Problem& problem, const Arguments& arguments) {
  reject_misfits(problem, arguments);
  const bool all = wants_all(arguments);
  const std::string obstacle = all ? "--all lists its solutions from memory" : obstacle_to_scale(problem);
  if (wants_scale(arguments)) {
    if (obstacle.empty()) return solve_at_scale(problem, arguments);
    if (!works_alone(arguments, obstacle)) return {};
  }
  if (all) return list_solutions(problem, arguments);
  const GameQuestion question{arguments.has("--each"), arguments.has("--line")};
  Report report;
  run_watched(problem, [&](Meter& meter) {
    report =
        problem.program->is_game()
            ? report_game(problem, problem.solver->solve_game(problem, question, meter), question, arguments.json())
            : report_puzzle(problem, problem.solver->solve_puzzle(problem, meter), arguments.json());
  });
  return obstacle.empty() ? suggesting_work(std::move(report)) : report;
}

}  // namespace

Verb solve_verb() {
  return {
      .name = "solve",
      .summary = "The cheapest way to a puzzle's goal, or perfect play in a game",
      .examples = {"ramify solve jugs 3,5 --set target=4", "ramify solve brainvita", "ramify solve nim 1,3,5,7 --each",
                   "ramify solve tictactoe --after \"b2 a2\" --line", "ramify solve my.rules --time 30s --json"},
      .options = model_options() + search_options() + all_options() +
                 std::vector<Option>{{"--each", "", "Games: the value of every move"},
                                     {"--line", "", "Games: best play to the end"}} +
                 file_options() + budget_options() + work_options(),
      .run = [](const Arguments& arguments) {
        return for_each_position(arguments, [&](const Problem& problem) { return solve(problem, arguments); });
      }};
}

}  // namespace ramify::cli

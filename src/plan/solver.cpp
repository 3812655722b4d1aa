#include "plan/solver.hpp"

#include "plan/game.hpp"
#include "plan/puzzle.hpp"

namespace ramify {

PuzzleAnswer Solver::solve_puzzle(const Task& task, Meter& meter) const { return ramify::solve_puzzle(task, meter); }

std::unique_ptr<detail::GameSolver> Solver::solver(const Task& task, Meter& meter, Stats& stats) const {
  return game_solver(task, meter, stats);
}

GameAnswer Solver::solve_game(const Task& task, const GameQuestion& question, Meter& meter) const {
  GameAnswer answer;
  detail::run_metered(answer, meter,
                      [&] { consult(*solver(task, meter, answer.stats), task, question, meter, answer); });
  return answer;
}

}  // namespace ramify

#include "plan/solver.hpp"

#include <ramify/plan/choose.hpp>
#include <utility>

#include "plan/count.hpp"
#include "plan/game.hpp"
#include "plan/puzzle.hpp"
#include "rules/analyse/symmetry.hpp"

namespace ramify {

using detail::Aim;

detail::Plan Solver::explain(const Task& task, Meter& meter, Aim aim, bool at_scale) const {
  using detail::Technique;
  detail::Offers offers;
  const auto space = aim == Aim::count ? counting_space(task, meter) : task.space(meter);
  if (aim == Aim::count) {
    offers = count_offers(task, *space, meter);
  } else {
    if (!space->traits().game && (at_scale || !specialist_stage(task))) offers = puzzle_offers(task, *space, meter);
    if (const auto own = offer(task)) offers.insert(offers.begin(), *own);
  }
  if (!task.hints) {
    const rules::Hints& hints = task.program->model().hints;
    for (const auto& [technique, is_given] :
         {std::pair(Technique::symmetry, !task.program->symmetry().is_trivial()),
          std::pair(Technique::progress, hints.progress.has_value()),
          std::pair(Technique::heuristic, hints.estimate.has_value()),
          std::pair(Technique::dead_ends, hints.dead.has_value()),
          std::pair(Technique::value_bounds, hints.bounds.has_value()), std::pair(Technique::key, !hints.key.empty()),
          std::pair(Technique::leaps, !hints.leaps.empty())}) {
      if (is_given) offers.push_back({technique, detail::Offer::Fit::none, "--no-hints leaves the hint out"});
    }
  }
  detail::Plan plan =
      detail::plan(detail::question_of(task.options, aim, at_scale), space->traits(), offers, meter.budget());
  if (aim == Aim::solve && space->traits().game && !plan.plain.technique) explain_game(task, meter, plan);
  return plan;
}

/// It does not depend on the rules' traits, which take time to find.
std::optional<detail::Stage> Solver::specialist_stage(const Task& task) const {
  const auto own = offer(task);
  if (!own) return std::nullopt;
  const detail::Traits traits{.game = task.program->is_game()};
  detail::Stage stage = detail::plan(detail::question_of(task.options), traits, {*own}, task.options.budget).plain;
  return stage.technique ? std::optional(std::move(stage)) : std::nullopt;
}

PuzzleAnswer Solver::solve_puzzle(const Task& task, Meter& meter) const {
  const auto stage = specialist_stage(task);
  if (!stage) return ramify::solve_puzzle(task, meter);
  PuzzleAnswer answer = solve_as_offered(task, meter);
  if (answer.stats.algorithm == Algorithm::automatic) answer.stats.algorithm = stage->algorithm;
  if (answer.stats.why.empty()) answer.stats.why = stage->why;
  return answer;
}

std::unique_ptr<detail::GameSolver> Solver::solver(const Task& task, Meter& meter, Stats& stats) const {
  const auto stage = specialist_stage(task);
  if (!stage) return game_solver(task, meter, stats);
  stats.algorithm = stage->algorithm;
  stats.why = stage->why;
  return solver_as_offered(task, meter);
}

GameAnswer Solver::solve_game(const Task& task, const GameQuestion& question, Meter& meter) const {
  GameAnswer answer;
  detail::run_metered(answer, meter,
                      [&] { consult(*solver(task, meter, answer.stats), task, question, meter, answer); });
  return answer;
}

PuzzleAnswer Solver::solve_as_offered(const Task& task, Meter& meter) const {
  return ramify::solve_puzzle(task, meter);
}

std::unique_ptr<detail::GameSolver> Solver::solver_as_offered(const Task& task, Meter& meter) const {
  Stats ignored;
  return game_solver(task, meter, ignored);
}

}  // namespace ramify

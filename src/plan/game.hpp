// Solves a game from its rules alone.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>
#include <ramify/plan/plan.hpp>

#include "plan/task.hpp"

namespace ramify {

/// The task and the meter must outlive it.
std::unique_ptr<detail::GameSolver> game_solver(const Task& task, Meter& meter, Stats& stats);

/// Adds what the rules reveal to the plan of the plain search.
void explain_game(const Task& task, Meter& meter, detail::Plan& plan);

/// Fills in the answer from any solver for the task's rules. If the budget ends, its reason has the bounds so far.
void consult(detail::GameSolver& solver, const Task& task, const GameQuestion& question, Meter& meter,
             GameAnswer& answer);

}  // namespace ramify

// Solves a puzzle from its rules alone.
#pragma once

#include <ramify/plan/plan.hpp>
#include <ramify/puzzle/route.hpp>

#include "plan/task.hpp"

namespace ramify {

PuzzleAnswer solve_puzzle(const Task& task, Meter& meter);

/// All that the rules offer a search that goes on for long. The space must be the task's.
detail::Offers puzzle_offers(const Task& task, const detail::Space& space, Meter& meter);

/// The space must be the task's.
detail::Route find_route(const Task& task, const detail::Space& space, Meter& meter);

/// A search's route as real positions from the space's start.
PuzzleAnswer answer_of(const detail::Space& space, detail::Route route);

}  // namespace ramify

// Solves a puzzle from its rules alone.
#pragma once

#include <ramify/puzzle/route.hpp>

#include "plan/task.hpp"

namespace ramify {

PuzzleAnswer solve_puzzle(const Task& task, Meter& meter);

/// A search's route as real positions from the space's start.
PuzzleAnswer answer_of(const detail::Space& space, detail::Route route);

}  // namespace ramify

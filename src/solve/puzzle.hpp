// Solves a puzzle from its rules alone.
#pragma once

#include <ramify/puzzle/route.hpp>

#include "solve/task.hpp"

namespace ramify {

PuzzleAnswer solve_puzzle(const Task& task, Meter& meter);

/// A search's route as real positions from the space's start.
PuzzleAnswer answer_of(const detail::Space& space, detail::Route route);

/// Some way from the start to the position or one of its images, to show how a fault arises.
/// None if a few seconds do not find one.
std::optional<std::vector<Key>> path_to(const Task& task, const Key& position);

}  // namespace ramify

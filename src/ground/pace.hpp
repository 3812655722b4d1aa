// How fast a puzzle's `progress` can rise, from the form of its moves alone. Guards and the board's size do not matter.
#pragma once

#include <cstddef>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// Whether no move adds more than 1 to progress, and the goal fixes its value. Then a solution that raises it with
/// every move is shortest, and if the hint is true, all solutions are equally long.
bool steps_by_one(const Model& model);

/// Those that are no arrays, and whose value or size the goal sets equal to a constant.
std::vector<std::size_t> variables_fixed_by_goal(const Model& model);

}  // namespace ramify::rules

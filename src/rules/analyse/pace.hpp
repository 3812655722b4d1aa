// How fast a puzzle's `progress` can rise, from the form of its moves alone. Guards and the board's size do not matter.
#pragma once

#include "rules/model/model.hpp"

namespace ramify::rules {

/// Whether no move adds more than 1 to progress, and the goal fixes its value. Then a solution that raises it with
/// every move is shortest, and if the hint is true, all solutions are equally long.
bool steps_by_one(const Model& model);

}  // namespace ramify::rules

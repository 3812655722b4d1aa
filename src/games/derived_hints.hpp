// Hints that need no trust, for alpha-beta on any rules: each is proved from them, or only orders the moves.
#pragma once

#include <optional>
#include <ramify/game/sides.hpp>

#include "games/running_score.hpp"
#include "ground/operators.hpp"
#include "rules/program.hpp"

namespace ramify::games {

/// The mean number of replies in seeded play, if that meets no loop and shows that some moves leave fewer than others.
std::optional<int> varying_replies(const rules::Program& program, const detail::Key& start);

/// The board's turns that keep the operators and the endings, as in `Hints::turns`. Throws `TooHard`.
unsigned proved_turns(const rules::Model& model, const rules::Operators& operators, rules::Allowance allowance);

/// Whether swapping the sides is proved to keep the operators and the endings.
bool are_sides_alike(const rules::Model& model, const detail::Sides& sides, const rules::Operators& operators,
                     rules::Allowance allowance);

/// Makes the model's `estimate` the number of moves, or nearly.
void add_move_count(rules::Model& model);
/// Makes each move's cost a number for its rule and its arguments.
void add_move_kinds(rules::Model& model);
/// No score may be larger, either way.
void add_bounds(rules::Model& model, rules::Int most);
/// The score must have a reserve.
void add_bounds(rules::Model& model, const RunningScore& score);

}  // namespace ramify::games

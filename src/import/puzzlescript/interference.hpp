// The engine applies a rule to one match after another, and a group until nothing changes. These tell where less
// work must give the same result.
#pragma once

#include "import/puzzlescript/game.hpp"

namespace ramify::imports::puzzlescript {

/// What the slot may hold when the cell matches, and once its writes are made.
Values allowed_in(const Cell& cell, Slot slot);
Values allowed_after(const Cell& cell, Slot slot);
/// Whether one square could match both.
bool are_compatible(const Cell& a, const Cell& b);

/// Whether no match can spoil another or undo its work, so that all may be replaced at once.
bool is_simultaneous(const Rule& rule);
/// Whether a second pass over the rules could change nothing.
bool settles_in_one_pass(const Group& group);

}  // namespace ramify::imports::puzzlescript

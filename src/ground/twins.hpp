// A symmetry maps the results of a position's moves, but says nothing of how many moves give each.
#pragma once

#include "rules/program.hpp"

namespace ramify::rules {

/// False only if it is proved that no two moves from one position have the same result. Only then may moves, and
/// sequences of them, be counted on folded positions.
bool moves_may_coincide(const Program& program);

}  // namespace ramify::rules

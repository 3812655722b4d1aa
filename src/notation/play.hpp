// Sequences of moves, held to the rules by the reference interpreter.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rules/program.hpp"

namespace ramify {

/// Each move has the position that it leads to.
using Play = std::vector<rules::LegalMove>;

/// Labels with commas, spaces or line ends between them, each read by longest match among the legal moves.
/// Throws `InputError` with the number of the first move that is not legal.
Play read_moves(const rules::Program& program, const detail::Key& from, std::string_view text);

/// The cheapest moves between the positions of a path. Throws if there is none between two of them.
Play moves_along(const rules::Program& program, const std::vector<detail::Key>& path);

Cost cost_of(const Play& play);

/// "the legal moves are 1, 2, 3", or why there are none.
std::string describe_choices(const rules::Program& program, const detail::Key& position);

}  // namespace ramify

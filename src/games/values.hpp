// The values of combinatorial game theory, for a position of any rules that have them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "backend/space.hpp"

namespace ramify::games {

/// With A as Left. None unless the game ends only when the mover is stuck and so loses, has no `again` and no loop, and
/// is small enough.
std::optional<std::string> canonical_value(const rules::Program& program, const detail::Key& start,
                                           detail::Meter& meter);

struct GrundyValue {
  Score nimber = 0;
  std::optional<std::size_t> winning_move;  ///< The first in declared order.
};

/// Throws `InputError` unless the game is impartial, always ends, and is lost by whoever cannot move.
GrundyValue grundy_value(const rules::Program& program, const detail::Key& start, backend::Engine engine,
                         detail::Meter& meter);

}  // namespace ramify::games

// Pattern databases for any operators. An abstraction tells only some vars apart, or only some values, and is searched
// whole. Each move's cost is charged to the one abstraction that holds the piece which it moves, so the distances add
// up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "derive/ground_task.hpp"
#include "derive/heuristic.hpp"

namespace ramify::derive {

/// What is taken for a piece.
enum class Pieces : std::uint8_t {
  vars,    ///< A var says where a piece is.
  values,  ///< An array says which piece is in each place.
};

/// Each abstraction has at most `size` positions. `factor` is what a cost of 1 really costs. Null if there is none.
std::unique_ptr<Heuristic> abstract(const GroundTask& task, const Key& start, Pieces pieces, std::size_t size,
                                    Cost factor, Meter& meter);

}  // namespace ramify::derive

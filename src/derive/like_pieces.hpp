// A heuristic for a set of like pieces that move one at a time. With all that hinders a move left out, each cell that
// the goal wants filled still needs a piece of its own, so the cheapest matching is a lower bound. Without one, it is
// dead.
#pragma once

#include <memory>

#include "derive/heuristic.hpp"
#include "ground/circuit_task.hpp"

namespace ramify::derive {

/// Null if there is no such set.
std::unique_ptr<Heuristic> match_like_pieces(const rules::Model& model, rules::CircuitTask& task,
                                             const detail::Key& start);

}  // namespace ramify::derive

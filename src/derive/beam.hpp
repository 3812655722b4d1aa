// Beam search, for puzzles on sets of cells that cannot loop. Cells that stray from the rest are the hard ones to
// deal with later, so each layer keeps the positions whose cells lie closest together.
#pragma once

#include <optional>
#include <vector>

#include "derive/outline.hpp"

namespace ramify::derive {

bool has_sets(const rules::Model& model);

/// Tries ever wider beams. Returns positions, or their images, from the start to a goal. None proves nothing.
std::optional<std::vector<Key>> search_beams(const rules::Model& model, const detail::Space& space, Meter& meter);

}  // namespace ramify::derive

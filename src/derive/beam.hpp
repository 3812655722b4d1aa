// Beam search, for puzzles on sets of cells that cannot loop. Cells that stray from the rest are the hard ones to
// deal with later, so each layer keeps the positions whose cells lie closest together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "derive/ground_task.hpp"

namespace ramify::derive {

bool has_sets(const rules::Model& model);

struct BeamResult {
  std::optional<std::vector<Key>> path;  ///< Positions, or their images, from the start to a goal. None proves nothing.
  bool wider_may_help = false;
};

BeamResult search_beam(const rules::Model& model, const detail::Space& space, std::size_t width, Meter& meter);

}  // namespace ramify::derive

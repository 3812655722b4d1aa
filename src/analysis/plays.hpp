// All plays of a space: whether they end, how many they are, and for a small space their picture.
#pragma once

#include <functional>
#include <optional>

#include "analysis/digraph.hpp"
#include "analysis/findings.hpp"

namespace ramify::analysis {

/// The index must hold the whole space. None if a play can go on for ever.
std::optional<PathCounts> count_plays(const Space& space, const StateIndex& index, Meter& meter);

/// `value_of` is given canonical keys.
Sketch sketch_of(const Space& space, Meter& meter, const std::function<Value(const Key&)>& value_of);

}  // namespace ramify::analysis

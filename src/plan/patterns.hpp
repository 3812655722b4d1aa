// IDA* on pattern databases that grow with the work: each size is built once the search has cost as much.
#pragma once

#include <ramify/puzzle/route.hpp>

#include "derive/permutation_puzzle.hpp"

namespace ramify {

/// Fills in the route, or returns false: if no patterns suit the puzzle, or after some `most_nodes` nodes.
bool search_with_patterns(const derive::PermutationPuzzle& puzzle, double most_nodes, detail::Meter& meter,
                          detail::Route& route);

}  // namespace ramify

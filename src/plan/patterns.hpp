// IDA* on pattern databases that grow with the work: each size is built once the search has cost as much.
#pragma once

#include <memory>
#include <ramify/puzzle/route.hpp>

#include "derive/permutation_puzzle.hpp"

namespace ramify {

class PatternSearch {
 public:
  PatternSearch() = default;
  PatternSearch(const PatternSearch&) = delete;
  PatternSearch& operator=(const PatternSearch&) = delete;
  virtual ~PatternSearch() = default;

  /// Goes on where it left off. Fills in the route, or returns false after about `nodes` more nodes, or `most_in_all`.
  /// `move_cost` is what each move really costs. It holds no memory between calls.
  virtual bool run(double nodes, double most_in_all, Cost move_cost, detail::Route& route) = 0;
};

/// Null if no patterns suit the puzzle and the memory. The arguments must outlive it.
std::unique_ptr<PatternSearch> pattern_search(const derive::PermutationPuzzle& puzzle, detail::Meter& meter);

}  // namespace ramify

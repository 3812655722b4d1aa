// Counts and lists a puzzle's shortest solutions by backtracking, which stores no positions. It suits puzzles whose
// moves only fill things in, and gives way where so many ways lead to the same positions that merging those would win.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <vector>

namespace ramify::analysis {

/// For each move of a play, its place among the legal moves.
using Choices = std::vector<std::size_t>;

struct SolutionTree {
  std::uint64_t solutions = 0;
  Choices first;  ///< Of the shortest, in declared order.
  bool dropped_dead = false;
};

/// The space must not fold, and every move must cost 1. None if backtracking does not suit it.
std::optional<SolutionTree> count_by_backtracking(const detail::Space& space, detail::Meter& meter);

/// In declared order, for as long as `take` returns true. No solution may be shorter.
void list_by_backtracking(const detail::Space& space, std::size_t length, detail::Meter& meter,
                          const std::function<bool(const Choices&)>& take);

}  // namespace ramify::analysis

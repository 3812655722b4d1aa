// What building or verifying a table reports.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ramify/model/results.hpp>

namespace ramify::table {

/// Counts records, so positions that a symmetry joins count once.
struct Tally : Result {
  Value start;
  std::uint64_t bytes = 0;
  std::uint64_t positive = 0;  ///< By score: in a game, the wins.
  std::uint64_t zero = 0;
  std::uint64_t negative = 0;  ///< In a puzzle, the positions with no solution.
  Score highest_score = 0;
  std::uint64_t most_plies = 0;

  std::uint64_t records() const { return positive + zero + negative; }

  void add(const Value& value) {
    positive += value.score > 0 ? 1 : 0;
    zero += value.score == 0 ? 1 : 0;
    negative += value.score < 0 ? 1 : 0;
    highest_score = std::max(highest_score, value.score);
    most_plies = std::max(most_plies, value.plies);
  }
};

}  // namespace ramify::table

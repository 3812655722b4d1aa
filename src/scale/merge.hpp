// Unions and differences of sets on disk.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "scale/run.hpp"

namespace ramify::detail {

/// At most `parts` ranges that cover all positions, and hold about as many of the sets' records each.
/// All records of one position fall in one range.
std::vector<KeyRange> split_evenly(const Layout& layout, std::span<const RunSet> sets, std::size_t parts);

/// The union of one or more sets within the range.
std::unique_ptr<Stream> unite(const Shelf& shelf, std::span<const RunSet> sets, const KeyRange& range);

/// Moves to the front the records that `seen` does not hold at the same cost or less, and counts them.
/// They must be in order, and come after those of earlier calls.
std::size_t keep_unseen(const Layout& layout, Word* records, std::size_t count, RunReader& seen);

}  // namespace ramify::detail

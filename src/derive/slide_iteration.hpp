// IDA* on the additive patterns of a sliding puzzle. A move changes one pattern, so it costs one look-up.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "derive/slot_graph.hpp"

namespace ramify::derive {

// A node has room for a small or a large graph, and for few or many patterns.
inline constexpr std::size_t few_slots = 16;
inline constexpr std::size_t many_slots = 36;
inline constexpr std::size_t few_patterns = 4;
inline constexpr std::size_t many_patterns = 12;

// A spot, or a step of an abstraction, is one 32-bit number: the row times `slide_columns`, plus the column or the
// table.
inline constexpr std::uint32_t slide_columns = 1U << 13;
inline constexpr std::uint32_t slide_rows = 1U << 19;

/// The start, or its image under a symmetry of the goal. Both are as far from the goal, so the larger sum counts.
struct View {
  std::vector<Slot> images;          ///< By slot.
  std::vector<std::uint8_t> owners;  ///< By slot of the start itself: the pattern that its piece counts in.
  std::vector<Spot> spots;           ///< By pattern.
};

struct SlideSearch {
  const SlotGraph& graph;
  const Piece& blank;
  std::span<const PatternDatabase> databases;
  std::span<const View> views;  ///< One or two.
  detail::MoveFilter filter;
};

std::unique_ptr<detail::IdaIteration> slide_iteration(const SlideSearch& search);

}  // namespace ramify::derive

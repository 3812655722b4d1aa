// Numbers that each hold one aspect of a cube, and the tables that say what a turn does to them.
//
// Turning U and D freely and the other faces by halves keeps the corners untwisted, the edges unflipped and the
// middle layer's edges in that layer. Such a cube is *settled*, about the up-down axis. An `Axis` says how a cube
// falls short of that, and an `Arrangement` says what is left to do once it is settled.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <ramify/kernel/descend.hpp>
#include <ramify/model/meter.hpp>

#include "notation/cube/cube.hpp"
#include "plan/table_cache.hpp"

namespace ramify::cube {

using detail::Meter;
using detail::MoveSet;

/// U, U2, U', R2, F2, and the same of the opposite faces.
inline constexpr MoveSet settled_moves = 0b010'010'111'010'010'111;

inline constexpr unsigned twist_count = 2187;
/// Which four corners are in the upper layer. Two that differ by 35 are each other with the layers exchanged.
inline constexpr unsigned layering_count = 70;
/// The edges' flips, and the places of the middle layer's four.
inline constexpr unsigned edge_pattern_count = 2048 * 495;
/// The same, up to the symmetries that keep the axis.
inline constexpr unsigned edge_class_count = 64430;
inline constexpr unsigned axis_symmetries = 16;

/// The cube's image under `symmetry` has this twist and layering, and the edge pattern that stands for the class.
struct Axis {
  std::uint16_t edge_class;
  std::uint16_t twist;
  std::uint8_t layering;
  std::uint8_t symmetry;
};

/// The orders of the corners, of the upper and lower edges, and of the middle edges. Solved is all zeros.
struct Arrangement {
  std::uint16_t corners;
  std::uint16_t edges;
  std::uint16_t middle;
};
inline constexpr unsigned orders_of_eight = 40320;
inline constexpr unsigned orders_of_four = 24;

/// Of a settled cube.
Arrangement arrangement_of(const Cube& cube);

/// Where every piece of any cube is, however it is turned: the order of the corners, then the places of each four
/// edges.
using Placing = std::array<std::uint16_t, 4>;
inline constexpr unsigned quartet_count = 12 * 12 * 12 * 12;

Placing placing_of(const Cube& cube);

/// Plain data that starts as zeros, so that it can be cached.
struct Coordinates {
  template <std::size_t Count>
  using ByMove = std::array<std::array<std::uint16_t, move_count>, Count>;
  template <std::size_t Count>
  using BySymmetry = std::array<std::array<std::uint16_t, axis_symmetries>, Count>;

  /// A class times 16, plus the symmetry that leads to the pattern that stands for it.
  std::array<std::uint32_t, edge_pattern_count> class_of;
  std::array<std::array<std::uint32_t, move_count>, edge_class_count> class_after;
  ByMove<twist_count> twist_after;
  BySymmetry<twist_count> twist_image;
  ByMove<layering_count> layering_after;
  BySymmetry<layering_count> layering_image;
  ByMove<symmetry_count> move_image;
  BySymmetry<symmetry_count> product;

  ByMove<orders_of_eight> corners_after;
  ByMove<quartet_count> quartet_after;
  /// By `slot_of`: the fewest turns that solve any placing in the slot, or one more than `near_turns`. Placings that
  /// share a slot only make it a weaker bound.
  static constexpr unsigned near_turns = 5;
  static constexpr unsigned slot_bits = 21;
  std::array<std::uint8_t, std::size_t{1} << slot_bits> near_distance;

  /// Filled for the settled moves only.
  ByMove<orders_of_eight> edges_after;
  ByMove<orders_of_four> middle_after;
  /// The settled moves needed to order those pieces and the middle edges, by the two numbers in that order.
  using PairDistances = std::array<std::array<std::uint8_t, orders_of_four>, orders_of_eight>;
  PairDistances corner_distance;
  PairDistances edge_distance;

  /// About the axis that this symmetry turns upright.
  Axis axis_of(const Cube& cube, unsigned symmetry) const;

  static std::size_t slot_of(const Placing& placing) {
    return static_cast<std::size_t>((std::bit_cast<std::uint64_t>(placing) * 0x9e3779b97f4a7c15) >> (64 - slot_bits));
  }

  Placing after(const Placing& placing, unsigned move) const {
    return {corners_after[placing[0]][move], quartet_after[placing[1]][move], quartet_after[placing[2]][move],
            quartet_after[placing[3]][move]};
  }

  Axis after(const Axis& axis, unsigned move) const {
    const unsigned turn = move_image[axis.symmetry][move];
    const std::uint32_t next = class_after[axis.edge_class][turn];
    const unsigned symmetry = next % axis_symmetries;
    return {static_cast<std::uint16_t>(next / axis_symmetries), twist_image[twist_after[axis.twist][turn]][symmetry],
            static_cast<std::uint8_t>(layering_image[layering_after[axis.layering][turn]][symmetry]),
            static_cast<std::uint8_t>(product[axis.symmetry][symmetry])};
  }
};

/// Its data is one `Coordinates`.
CachedTable cached_coordinates(Meter& meter);

}  // namespace ramify::cube

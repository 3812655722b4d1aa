// How many turns it takes to settle a cube about an axis, for every value of `Axis`.
//
// An entry has two bits: the distance modulo 3, plus 1. A turn changes the distance by at most one, so a search
// that knows a position's distance knows its children's exactly. A row holds every twist of one edge class and
// layering, and one turn takes a whole row to another, so the table is built a row at a time, within the
// processor's cache.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "catalog/cube/coordinates.hpp"
#include "plan/table_cache.hpp"

namespace ramify::cube {

class AxisTable {
 public:
  /// How many layerings a table tells apart, for each size of table. With 70 the goal also has each corner in its
  /// own layer; with 35 the layers may be exchanged; with 1 they do not matter.
  static constexpr std::array<unsigned, 3> sizes{1, layering_count / 2, layering_count};
  static constexpr unsigned row_words = (twist_count + 31) / 32;

  AxisTable(const Coordinates& coordinates, unsigned layerings, Meter& meter);

  static TableRecipe recipe(unsigned layerings);
  /// The memory that it takes to build the table.
  static std::size_t bytes_to_build(unsigned layerings);

  const Coordinates& coordinates() const { return coordinates_; }

  const std::uint64_t* word_of(const Axis& axis) const {
    return words_ + (axis.edge_class * class_words_) + row_start_[axis.layering] + (axis.twist / 32);
  }

  /// Given the distance of a position one turn away.
  unsigned distance(const Axis& axis, unsigned neighbours) const {
    return distance_beside[neighbours][(*word_of(axis) >> (2 * (axis.twist % 32))) & 3];
  }

  /// Walks to the goal.
  unsigned distance(Axis axis) const;

 private:
  static constexpr auto distance_beside = [] {
    std::array<std::array<std::uint8_t, 4>, 32> table{};
    for (unsigned known = 0; known < table.size(); ++known) {
      for (unsigned near = known == 0 ? 0 : known - 1; near <= known + 1; ++near) {
        table[known][(near % 3) + 1] = static_cast<std::uint8_t>(near);
      }
    }
    return table;
  }();

  const Coordinates& coordinates_;
  CachedTable table_;
  const std::uint64_t* words_;
  std::size_t class_words_;
  std::array<std::uint16_t, layering_count> row_start_{};
};

}  // namespace ramify::cube

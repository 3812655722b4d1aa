// How far a box is from each of its destinations when no other box is in the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ramify/store/buffer.hpp>
#include <vector>

#include "catalog/sokoban/layout.hpp"
#include "derive/matching.hpp"

namespace ramify::sokoban {

/// A box's square together with the side of it that the player is on, which matters where the box cuts the
/// maze in two. Sides that the player can walk between are one side.
using Stance = std::size_t;

class Stances {
 public:
  Stances(const Layout& layout, detail::Meter& meter);

  /// Four sides, and one for a player who is walled off.
  static constexpr std::size_t per_square = 5;

  Stance of(Square box, Square player) const { return (per_square * box) + sides_[(player * squares_) + box]; }
  static Square box_of(Stance stance) { return stance / per_square; }

 private:
  std::size_t squares_;
  detail::Buffer<std::uint8_t> sides_;
};

enum class Way : std::uint8_t {
  push,  ///< To the targets.
  pull,  ///< Back to where the boxes start.
};

class Distances {
 public:
  using Distance = derive::Matching::Distance;
  static constexpr Distance never = derive::Matching::never;

  Distances(const Layout& layout, const Stances& stances, Way way, detail::Meter& meter);

  const std::vector<Square>& destinations() const { return destinations_; }
  /// One distance for each destination.
  const Distance* from(Stance stance) const { return table_.data() + (stance * destinations_.size()); }
  /// The squares that are not dead: a box there can reach some destination.
  std::vector<Square> live_squares() const;

 private:
  void fill_column(const Layout& layout, const Stances& stances, Way way, std::size_t column);

  std::vector<Square> destinations_;
  detail::Buffer<Distance> table_;
};

}  // namespace ramify::sokoban

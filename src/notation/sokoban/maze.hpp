// A Sokoban position, as the notations and the solver exchange it.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <string_view>
#include <vector>

namespace ramify::sokoban {

/// A square's number in reading order.
using Square = std::size_t;
/// The difference between the numbers of two neighbours. Going up or left, it wraps round.
using Step = std::size_t;

inline constexpr std::string_view player_symbols = "@+";
inline constexpr std::string_view box_symbols = "$*B";
inline constexpr std::string_view target_symbols = ".*+B";

struct Push {
  Square box;
  Step step;
};

/// No floor lies on the rectangle's edge, so every floor square has four neighbours.
struct Maze {
  static constexpr std::size_t no_walk = std::numeric_limits<std::size_t>::max();

  Maze() = default;
  /// From a picture such as `read_level` makes.
  explicit Maze(std::string_view picture);

  /// Left, up, right, down.
  std::array<Step, 4> steps() const { return {-Step{1}, -width, 1, width}; }
  bool is_free(Square square) const { return floor[square] && !boxes[square]; }
  /// For each square, the length of the shortest walk from it to `end`.
  std::vector<std::size_t> walks_to(Square end) const;
  /// Moves the player, and the box in the way if there is one.
  void take(Step step);

  std::size_t width = 0;
  std::vector<bool> floor;
  std::vector<bool> targets;
  std::vector<bool> boxes;
  Square player = 0;
};

}  // namespace ramify::sokoban

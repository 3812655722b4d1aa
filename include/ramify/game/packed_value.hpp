// A position's value as one number, of which the mover wants the largest.
#pragma once

#include <cstdint>
#include <limits>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <stdexcept>
#include <type_traits>

namespace ramify::detail {

/// A puzzle's value is {cost, moves} of the shortest of its cheapest solutions, or this if it has none.
inline constexpr Value no_solution{-1, 0};

using NarrowValue = std::int32_t;
__extension__ using WideValue = __int128;
using NarrowWorth = NarrowValue;
using WideWorth = WideValue;

///     -top ... -top + d        0         top - d ... top
///     lost at distance d     drawn       won at distance d
///
/// A puzzle is a game whose one player always moves again, wins at a goal, and draws without one. Distance counts
/// moves, with their cost above them in the same number if costs differ. In a scored game, it is the score.
template <class PackedValue>
class PackedValues {
 public:
  static constexpr PackedValue top = PackedValue{3} << ((8 * sizeof(PackedValue)) - 3);
  static constexpr PackedValue unknown = -top - 1;

  /// What a move does to a value: twice its distance, plus 1 if the mover stays.
  using Step = PackedValue;

  explicit PackedValues(const Traits& traits)
      : game_(traits.game), scored_(traits.scored), unit_cost_(traits.unit_cost) {}

  bool scored() const { return is_wide && scored_; }
  bool is_win(PackedValue packed) const { return !scored() && packed > 0; }
  bool is_draw(PackedValue packed) const { return !scored() && packed == 0; }
  PackedValue distance(PackedValue packed) const { return scored() ? 0 : top - (packed < 0 ? -packed : packed); }

  /// Of a position that is over, or has no move.
  PackedValue ending(const Facts& facts) const {
    if (scored()) return static_cast<PackedValue>(facts.score);
    if (!game_) return facts.over ? top : 0;
    return sign(facts.score) * top;
  }

  Step step(const Edge& edge) const {
    const int again = static_cast<int>(edge.again) | static_cast<int>(!game_);
    if constexpr (is_wide) {
      if (scored_) return again;
      if (edge.cost < 0) throw std::invalid_argument("a move costs less than 0");
      if (!game_) return (((PackedValue{edge.cost} << 32) + 1) * 2) + again;
    }
    return 2 + again;
  }

  static PackedValue before(PackedValue after, Step step) {
    const PackedValue mine = (step & 1) != 0 ? after : -after;
    return mine - (sign(mine) * (step >> 1));
  }

  struct Ruling {
    bool settled;
    PackedValue floor;  ///< The least distance that this position can give to one that is open after the round.
  };

  /// For a position whose best known move has the value `best`, in a round before which no open position was won or
  /// lost at less than `floor`. It is settled if no child is open, or if it has a win that no open child could better.
  Ruling rule(PackedValue best, bool waits, PackedValue floor) const {
    if (waits && !(is_win(best) && distance(best) <= floor + 1)) return {false, is_win(best) ? distance(best) : top};
    return {true, is_draw(best) ? top : distance(best) + 1};
  }

  Value value(PackedValue packed) const {
    if (scored()) return {static_cast<Score>(packed), 0};
    if (packed == 0) return game_ ? Value{} : no_solution;
    const auto moves = static_cast<std::uint32_t>(distance(packed));
    if (game_) return {sign(packed), moves};
    if (unit_cost_) return {moves, moves};
    const WideValue cost = WideValue{distance(packed)} >> 32;
    if (cost > std::numeric_limits<Cost>::max()) throw std::overflow_error("the total cost overflows 64 bits");
    return {static_cast<Cost>(cost), moves};
  }

 private:
  static constexpr bool is_wide = std::is_same_v<PackedValue, WideValue>;
  static int sign(auto number) { return static_cast<int>(number > 0) - static_cast<int>(number < 0); }

  bool game_;
  bool scored_;
  bool unit_cost_;
};

/// Whether `NarrowValue` holds every value of a space with so many positions.
inline bool fits_narrow(const Traits& traits, std::size_t positions) {
  return !traits.scored && (traits.game || traits.unit_cost) && positions < PackedValues<NarrowValue>::top;
}

}  // namespace ramify::detail

// The board of a game like Connect Four as bits, and the lines of `Run` cells on it.
//
//    6 13 20 27 34 41 48     Each column has a spare bit on top, so no line wraps into the next column,
//    5 12 19 26 33 40 47     and adding the bottom row to the discs gives the cells that can be played.
//    :  :  :  :  :  :  :
//    0  7 14 21 28 35 42
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace ramify::games::gravity {

using Narrow = std::uint64_t;
__extension__ using Wide = unsigned __int128;

inline int count(Narrow bits) { return std::popcount(bits); }
inline int count(Wide bits) { return count(static_cast<Narrow>(bits)) + count(static_cast<Narrow>(bits >> 64)); }
template <class Bits>
Bits lowest(Bits bits) {
  return bits & -bits;
}

/// One set of cells for each of the four directions that a line can take.
template <class Bits>
struct Four {
  std::array<Bits, 4> sets;

  template <class Combine>
  static Four zip(const Four& a, const Four& b, const Combine& combine) {
    return {{combine(a.sets[0], b.sets[0]), combine(a.sets[1], b.sets[1]), combine(a.sets[2], b.sets[2]),
             combine(a.sets[3], b.sets[3])}};
  }
  friend Four operator&(const Four& a, const Four& b) {
    return zip(a, b, [](Bits x, Bits y) { return x & y; });
  }
  friend Four operator|(const Four& a, const Four& b) {
    return zip(a, b, [](Bits x, Bits y) { return x | y; });
  }
  friend Four operator^(const Four& a, const Four& b) {
    return zip(a, b, [](Bits x, Bits y) { return x ^ y; });
  }
  friend Four operator<<(const Four& a, const Four& b) {
    return zip(a, b, [](Bits x, Bits y) { return x << y; });
  }
  friend Four operator>>(const Four& a, const Four& b) {
    return zip(a, b, [](Bits x, Bits y) { return x >> y; });
  }
};

/// Four words fill a vector register.
template <>
struct Four<Narrow> {
  using Vector [[gnu::vector_size(32), gnu::aligned(8)]] = Narrow;
  Vector sets;

  friend Four operator&(const Four& a, const Four& b) { return {a.sets & b.sets}; }
  friend Four operator|(const Four& a, const Four& b) { return {a.sets | b.sets}; }
  friend Four operator^(const Four& a, const Four& b) { return {a.sets ^ b.sets}; }
  friend Four operator<<(const Four& a, const Four& b) { return {a.sets << b.sets}; }
  friend Four operator>>(const Four& a, const Four& b) { return {a.sets >> b.sets}; }
};

template <class Bits>
Four<Bits> four(Bits a, Bits b, Bits c, Bits d) {
  return {decltype(Four<Bits>::sets){a, b, c, d}};
}
template <class Bits>
Four<Bits> each(Bits bits) {
  return four(bits, bits, bits, bits);
}
template <class Bits>
Bits any(const Four<Bits>& four) {
  return (four.sets[0] | four.sets[2]) | (four.sets[1] | four.sets[3]);
}
template <class Bits>
int count(const Four<Bits>& four) {
  return count(four.sets[0]) + count(four.sets[1]) + count(four.sets[2]) + count(four.sets[3]);
}

/// A line is named by its lowest bit.
template <class Bits, unsigned Run = 4>
struct Board {
  Board(int columns, int rows) : width(columns), height(rows) {
    for (int x = 0; x < width; ++x) {
      bottom |= cell(x, 0);
      for (int y = 0; y < height; ++y) {
        cells |= cell(x, y);
        if ((height - y) % 2 == 1) upper |= cell(x, y);
      }
    }
    const auto up = static_cast<Bits>(height);
    for (Bits k = 0; k < Run; ++k)
      steps[static_cast<std::size_t>(k)] = four<Bits>(k, k * up, k * (up + 1), k * (up + 2));
  }

  static bool fits(std::int64_t columns, std::int64_t rows) {
    return columns >= Run && rows >= Run && columns * (rows + 1) <= 8 * std::int64_t{sizeof(Bits)};
  }

  Bits cell(int x, int y) const { return Bits{1} << (x * (height + 1) + y); }
  Bits column(int x) const { return cell(x, height) - cell(x, 0); }
  int column_of(Bits one_cell) const { return count(one_cell - 1) / (height + 1); }
  Bits playable(Bits discs) const { return (discs + bottom) & cells; }

  /// The cells above the lowest of `set` in each column.
  Bits above(Bits set) const {
    const Bits capped = set | (bottom << height);
    return cells & ~(capped ^ (capped - bottom));
  }

  Four<Bits> lines_within(Bits set) const {
    return along<Run>(each(set), [](const auto& a, const auto& b, const auto& by) { return a & (b >> by); });
  }

  Four<Bits> lines_through(Bits set) const {
    return along<Run>(each(set), [](const auto& a, const auto& b, const auto& by) { return a | (b >> by); });
  }

  Four<Bits> lines_through_two(Bits set) const {
    Four<Bits> once = each(set);
    Four<Bits> twice = each<Bits>(0);
#pragma GCC unroll 8
    for (std::size_t k = 1; k < Run; ++k) {
      twice = twice | (once & (each(set) >> steps[k]));
      once = once | (each(set) >> steps[k]);
    }
    return twice;
  }

  Four<Bits> cells_of(const Four<Bits>& lines) const {
    return along<Run>(lines, [](const auto& a, const auto& b, const auto& by) { return a | (b << by); });
  }

  /// The cells, taken or not, that make a line with `discs`.
  Bits completing(Bits discs) const {
    Four<Bits> before = each(discs) << steps[1];
    std::array<Four<Bits>, Run> after;  // So many discs follow the cell.
    after[1] = each(discs) >> steps[1];
#pragma GCC unroll 8
    for (std::size_t k = 2; k < Run; ++k) after[k] = after[k - 1] & (each(discs) >> steps[k]);
    Four<Bits> found = after[Run - 1];
#pragma GCC unroll 8
    for (std::size_t k = 2; k < Run; ++k) {
      found = found | (before & after[Run - k]);
      before = before & (each(discs) << steps[k]);
    }
    return cells & any(found | before);
  }

  Bits mirrored(Bits set) const {
    const int stride = height + 1;
    const Bits first = (Bits{1} << stride) - 1;
    Bits image = 0;
    for (int x = 0; x < width; ++x, set >>= stride) image = (image << stride) | (set & first);
    return image;
  }

  int width;
  int height;
  Bits bottom = 0;
  Bits cells = 0;
  Bits upper = 0;                     ///< The top row, and every second row below it.
  std::array<Four<Bits>, Run> steps;  ///< By their number.

 private:
  /// Joins `Length` copies of the sets, each a step on from the last, by doubling.
  template <unsigned Length, class Join>
  Four<Bits> along(const Four<Bits>& sets, const Join& join) const {
    if constexpr (Length == 1) {
      return sets;
    } else if constexpr (Length % 2 == 1) {
      return join(along<Length - 1>(sets, join), sets, steps[Length - 1]);
    } else {
      const Four<Bits> half = along<Length / 2>(sets, join);
      return join(half, half, steps[Length / 2]);
    }
  }
};

}  // namespace ramify::games::gravity

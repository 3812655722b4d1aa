// Connect Four's board as bits, and the lines of four on it.
//
//    6 13 20 27 34 41 48     Each column has a spare bit on top, so no line wraps into the next column,
//    5 12 19 26 33 40 47     and adding the bottom row to the discs gives the cells that can be played.
//    :  :  :  :  :  :  :
//    0  7 14 21 28 35 42
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace ramify::connect4 {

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
template <class Bits>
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
    step = four<Bits>(1, up, up + 1, up + 2);
    two_steps = step << each<Bits>(1);
  }

  static bool fits(std::int64_t columns, std::int64_t rows) {
    return columns >= 4 && rows >= 4 && columns * (rows + 1) <= 8 * std::int64_t{sizeof(Bits)};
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
    const Four<Bits> pairs = each(set) & (each(set) >> step);
    return pairs & (pairs >> two_steps);
  }

  Four<Bits> lines_through(Bits set) const {
    const Four<Bits> pairs = each(set) | (each(set) >> step);
    return pairs | (pairs >> two_steps);
  }

  Four<Bits> lines_through_two(Bits set) const {
    const Four<Bits> both = each(set) & (each(set) >> step);
    const Four<Bits> either = each(set) | (each(set) >> step);
    return both | (both >> two_steps) | (either & (either >> two_steps));
  }

  Four<Bits> cells_of(const Four<Bits>& lines) const {
    const Four<Bits> pairs = lines | (lines << step);
    return pairs | (pairs << two_steps);
  }

  /// The cells, taken or not, that make a line with three of `discs`.
  Bits completing(Bits discs) const {
    const Four<Bits> all = each(discs);
    const Four<Bits> before = all << step;
    const Four<Bits> after = all >> step;
    const Four<Bits> two_before = before & (all << two_steps);
    const Four<Bits> two_after = after & (all >> two_steps);
    return cells & any((two_before & (after | (before << two_steps))) | (two_after & (before | (after >> two_steps))));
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
  Bits upper = 0;  ///< The top row, and every second row below it.
  Four<Bits> step;
  Four<Bits> two_steps;
};

}  // namespace ramify::connect4

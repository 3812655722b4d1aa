// Cells and sets of them in a kernel. A set is a bitboard, so with a constant direction a shift is one
// mask and one shift for all cells at once.
#pragma once

#include "rules/runtime/lists.hpp"

namespace ramify::rules::runtime {

/// A cell with its place on the board, or a direction with what it adds to a place.
struct Point {
  Int x;
  Int y;
  Int place;

  RAMIFY_INLINE bool operator==(const Point& other) const { return x == other.x && y == other.y; }
};

RAMIFY_INLINE Point step(const auto& at, Point from, Point by) {
  return {coordinate(at, from.x + by.x), coordinate(at, from.y + by.y), from.place + by.place};
}

RAMIFY_INLINE Point scale(const auto& at, Int times, Point by) {
  const Int x = coordinate(at, multiply(at, times, by.x));
  const Int y = coordinate(at, multiply(at, times, by.y));
  return {x, y, times * by.place};
}

template <Size Words>
struct Bits {
  Word word[Words];

#define RAMIFY_BITWISE(sign, formula)                                                    \
  RAMIFY_INLINE constexpr Bits operator sign(const Bits& b) const {                      \
    Bits merged{};                                                                       \
    _Pragma("GCC unroll 4") for (Size i = 0; i < Words; ++i) merged.word[i] = (formula); \
    return merged;                                                                       \
  }
  RAMIFY_BITWISE(|, word[i] | b.word[i])
  RAMIFY_BITWISE(&, word[i] & b.word[i])
  RAMIFY_BITWISE(^, word[i] ^ b.word[i])
  RAMIFY_BITWISE(-, word[i] & ~b.word[i])
#undef RAMIFY_BITWISE

  RAMIFY_INLINE bool any() const {
    Word all = 0;
    for (const Word bits : word) all |= bits;
    return all != 0;
  }
  RAMIFY_INLINE bool operator==(const Bits& other) const { return !(*this ^ other).any(); }

  RAMIFY_INLINE Int size() const {
    Int count = 0;
    for (const Word bits : word) count += __builtin_popcountll(bits);
    return count;
  }

  RAMIFY_INLINE bool test(Size place) const { return ((word[Words == 1 ? 0 : place / 64] >> (place % 64)) & 1) != 0; }

  RAMIFY_INLINE static constexpr Bits only(Size place) {
    Bits bits{};
    bits.word[Words == 1 ? 0 : place / 64] = Word{1} << (place % 64);
    return bits;
  }

  RAMIFY_INLINE static Bits before(Size place) {
    Bits bits{};
    for (Size i = 0; i < Words; ++i) bits.word[i] = place > 64 * i ? low_bits(place - (64 * i)) : 0;
    return bits;
  }

  /// Removes the first member, which must exist, and returns its place.
  RAMIFY_INLINE Size take_first() {
    Size i = 0;
    while (i + 1 < Words && word[i] == 0) ++i;
    const Size place = (64 * i) + lowest_bit(word[i]);
    word[i] &= word[i] - 1;
    return place;
  }

  /// Every member's place plus `by`, which is less than the board's places either way.
  RAMIFY_INLINE Bits moved(Int by) const {
    if constexpr (Words == 1) return {{by >= 0 ? word[0] << by : word[0] >> -by}};
    const auto at = [&](Int i) { return i >= 0 && i < static_cast<Int>(Words) ? word[i] : 0; };
    const Int whole = by >> 6;
    const Int part = by & 63;
    Bits bits{};
#pragma GCC unroll 4
    for (Int i = 0; i < static_cast<Int>(Words); ++i)
      bits.word[i] = (at(i - whole) << part) | (at(i - whole - 1) >> 1 >> (63 - part));
    return bits;
  }
};

/// The operations of `Board`, for a `Shape` with a `width`, a `height` and its `cells`.
template <class Shape>
struct Geometry {
  static constexpr Int width = Shape::width;
  static constexpr Int height = Shape::height;
  using Set = Bits<((width * height) + 63) / 64>;

  RAMIFY_INLINE static Point cell(const auto& at, Int x, Int y) {
    const Point by = direction(at, x, y);
    return {x, y, ((height - 1) * width) + by.place};
  }
  RAMIFY_INLINE static Point direction(const auto& at, Int x, Int y) {
    const Int across = coordinate(at, x);
    return {x, y, across - (coordinate(at, y) * width)};
  }
  RAMIFY_INLINE static Point point(Size place) {
    if (place >= width * height) __builtin_unreachable();
    const auto small = static_cast<unsigned>(place);
    return {small % unsigned{width}, height - 1 - (small / unsigned{width}), static_cast<Int>(place)};
  }

  RAMIFY_INLINE static bool has(Point cell, const Set& set) {
    return static_cast<Word>(cell.x) < width && static_cast<Word>(cell.y) < height &&
           set.test(static_cast<Size>(cell.place));
  }
  RAMIFY_INLINE static Size place_of(const auto& at, Point cell) {
    if (!has(cell, Shape::cells)) at.fail("");
    return static_cast<Size>(cell.place);
  }
  RAMIFY_INLINE static Set single(const auto& at, Point cell) { return Set::only(place_of(at, cell)); }
  RAMIFY_INLINE static Int locate(const auto& at, const Set& set, Point cell) {
    if (!has(cell, set)) at.fail("");
    return set.size() == width * height ? cell.place : (set & Set::before(static_cast<Size>(cell.place))).size();
  }
  RAMIFY_INLINE static Point first(const auto& at, Set set) {
    if (!set.any()) at.fail("");
    return point(set.take_first());
  }

  RAMIFY_INLINE static Set column(Int x) {
    return x < 0 || x >= width ? Set{} : (left_of(x + 1) - left_of(x)) & Shape::cells;
  }
  RAMIFY_INLINE static Set row(Int y) {
    if (y < 0 || y >= height) return {};
    return (Set::before(static_cast<Size>((height - y) * width)) -
            Set::before(static_cast<Size>((height - 1 - y) * width))) &
           Shape::cells;
  }

  RAMIFY_INLINE static Set shift(const Set& set, Point by) {
    if (by.x <= -width || by.x >= width || by.y <= -height || by.y >= height) return {};
    return staying(set, by.x).moved(by.place) & Shape::cells;
  }

  RAMIFY_INLINE static Set flood(const Set& seed, const Set& within, const List& steps) {
    for (Set reached = seed & within;;) {
      Set grown = reached;
#pragma GCC unroll 8
      for (Int i = 0; i < steps.size; ++i) grown = grown | shift(reached, known_item<Point>(steps, i));
      grown = grown & within;
      if (grown == reached) return reached;
      reached = grown;
    }
  }

  RAMIFY_INLINE static Set ray(Point from, Point by, const Set& within) {
    Set cells{};
    while (true) {
      from = {from.x + by.x, from.y + by.y, from.place + by.place};
      if (!has(from, within - cells)) return cells;
      cells = cells | Set::only(static_cast<Size>(from.place));
    }
  }

  RAMIFY_INLINE static bool has_line(const Set& set, Int length) {
    if (length <= 0) return true;
    return (line_starts(set, length, 1, 0) | line_starts(set, length, 0, 1) | line_starts(set, length, 1, 1) |
            line_starts(set, length, -1, 1))
        .any();
  }

 private:
  struct Columns {
    constexpr Columns() {
      for (Int x = 0; x < width; ++x) {
        left_of[x + 1] = left_of[x];
        for (Int y = 0; y < height; ++y)
          left_of[x + 1] = left_of[x + 1] | Set::only(static_cast<Size>((y * width) + x));
      }
    }
    Set left_of[width + 1]{};
  };
  static constexpr Columns columns{};

  RAMIFY_INLINE static Set left_of(Int x) { return columns.left_of[x]; }
  /// The members that a step of `across` columns keeps within the board's width.
  RAMIFY_INLINE static Set staying(const Set& set, Int across) {
    return across >= 0 ? set & left_of(width - across) : set - left_of(-across);
  }

  /// Runs double in length each round. Those that wrap round the edge are dropped once, at the end.
  RAMIFY_INLINE static Set line_starts(Set runs, Int length, Int across, Int down) {
    if ((across != 0 && length > width) || (down != 0 && length > height)) return {};
#pragma GCC unroll 4
    for (Int have = 1; have < length; have *= 2) {
      runs = runs & runs.moved(-least(have, length - have) * (across + (down * width)));
    }
    return staying(runs, across * (length - 1));
  }
};

/// Where a variable's elements lie in a key: see `Variable`.
template <Size Offset, Size Width, Size PerWord, Size Count>
struct Elements {
  RAMIFY_INLINE static Word get(const Word* key, Int element) {
    return (key[word(element)] >> shift(element)) & low_bits(Width);
  }

  RAMIFY_INLINE static void put(Word* key, Int element, Word code) {
    key[word(element)] = (key[word(element)] & ~(low_bits(Width) << shift(element))) | (code << shift(element));
  }

  template <class Set>
  RAMIFY_INLINE static Set get_set(const Word* key, Int element) {
    Set set;
    for (Size i = 0; i < span; ++i) set.word[i] = (load(key + i, element) >> shift(element)) & mask(i);
    return set;
  }

  template <class Set>
  RAMIFY_INLINE static void put_set(Word* key, Int element, const Set& set) {
    for (Size i = 0; i < span; ++i) {
      const Word others = load(key + i, element) & ~(mask(i) << shift(element));
      store(key + i, element, others | (set.word[i] << shift(element)));
    }
  }

 private:
  static constexpr Size span = (Width + 63) / 64;
  /// Two sets, such as the players', are chosen between, because an index would force the key out of the registers.
  static constexpr bool is_pair = Count == 2 && PerWord == 1;

  RAMIFY_INLINE static Word load(const Word* key, Int element) {
    if constexpr (is_pair) {
      const Word first = key[word(0)];
      const Word second = key[word(1)];
      return element == 0 ? first : second;
    } else {
      return key[word(element)];
    }
  }

  RAMIFY_INLINE static void store(Word* key, Int element, Word held) {
    if constexpr (is_pair) {
      const Word first = key[word(0)];
      const Word second = key[word(1)];
      key[word(0)] = element == 0 ? held : first;
      key[word(1)] = element == 0 ? second : held;
    } else {
      key[word(element)] = held;
    }
  }

  RAMIFY_INLINE static Word mask(Size i) { return low_bits(Width - (64 * i)); }
  RAMIFY_INLINE static Size word(Int element) {
    return (Offset / 64) + (Count <= PerWord ? 0 : static_cast<Size>(element) / PerWord * span);
  }
  RAMIFY_INLINE static Size shift(Int element) {
    return (Offset % 64) +
           ((Count <= PerWord ? static_cast<Size>(element) : static_cast<Size>(element) % PerWord) * Width);
  }
};

}  // namespace ramify::rules::runtime

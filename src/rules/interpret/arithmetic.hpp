// The interpreter's arithmetic, which faults where a result does not exist or does not fit.
#pragma once

#include <cstdint>

#include "rules/model/source.hpp"
#include "rules/model/value.hpp"

namespace ramify::rules::checked {

inline constexpr const char* overflow = "overflow: the result does not fit in 64 bits";

inline Int add(Int a, Int b) {
  if (__builtin_add_overflow(a, b, &a)) throw Fault(overflow);
  return a;
}

inline Int subtract(Int a, Int b) {
  if (__builtin_sub_overflow(a, b, &a)) throw Fault(overflow);
  return a;
}

inline Int multiply(Int a, Int b) {
  if (__builtin_mul_overflow(a, b, &a)) throw Fault(overflow);
  return a;
}

inline Int divide(Int a, Int b) {
  if (b == 0) throw Fault("division by zero");
  if (b == -1) return subtract(0, a);
  return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

inline Int modulo(Int a, Int b) {
  if (b == 0) throw Fault("division by zero");
  if (b == -1) return 0;
  return (a % b) + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}

inline Int absolute(Int a) { return a < 0 ? subtract(0, a) : a; }

inline Int square_root(Int a) {
  if (a < 0) throw Fault("isqrt of a negative number");
  std::uint64_t root = 0;
  for (std::uint64_t bit = std::uint64_t{1} << 31; bit != 0; bit >>= 1) {
    if ((root | bit) * (root | bit) <= static_cast<std::uint64_t>(a)) root |= bit;
  }
  return static_cast<Int>(root);
}

inline Int gcd(Int a, Int b) {
  while (b != 0) {
    const Int rest = modulo(a, b);
    a = b;
    b = rest;
  }
  return absolute(a);
}

inline Int range_size(Int low, Int high) { return high < low ? 0 : add(subtract(high, low), 1); }

/// Coordinates are bounded, so that sums of them and places on a board cannot overflow.
inline Int coordinate(Int value) {
  if (value < -1'000'000'000 || value > 1'000'000'000) throw Fault("overflow: a coordinate is past a billion");
  return value;
}

}  // namespace ramify::rules::checked

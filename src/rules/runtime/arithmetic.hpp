// Checked arithmetic, for the interpreter and for kernels. `at.fail(cause)` does not return. In a kernel
// these are inlined, and the C++ compiler drops each check that the operands' ranges rule out.
#pragma once

#include "rules/runtime/bits.hpp"

namespace ramify::rules::runtime {

inline constexpr const char* overflow = "overflow: the result does not fit in 64 bits";

RAMIFY_INLINE Int add(const auto& at, Int a, Int b) {
  if (__builtin_add_overflow(a, b, &a)) at.fail(overflow);
  return a;
}

RAMIFY_INLINE Int subtract(const auto& at, Int a, Int b) {
  if (__builtin_sub_overflow(a, b, &a)) at.fail(overflow);
  return a;
}

RAMIFY_INLINE Int multiply(const auto& at, Int a, Int b) {
  if (__builtin_mul_overflow(a, b, &a)) at.fail(overflow);
  return a;
}

RAMIFY_INLINE Int divide(const auto& at, Int a, Int b) {
  if (b == 0) at.fail("division by zero");
  if (b == -1) return subtract(at, 0, a);
  return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

RAMIFY_INLINE Int modulo(const auto& at, Int a, Int b) {
  if (b == 0) at.fail("division by zero");
  if (b == -1) return 0;
  return (a % b) + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}

RAMIFY_INLINE Int absolute(const auto& at, Int a) { return a < 0 ? subtract(at, 0, a) : a; }
RAMIFY_INLINE Int least(Int a, Int b) { return a < b ? a : b; }
RAMIFY_INLINE Int greatest(Int a, Int b) { return a < b ? b : a; }

RAMIFY_INLINE Int square_root(const auto& at, Int a) {
  if (a < 0) at.fail("isqrt of a negative number");
  Word root = 0;
  for (Word bit = Word{1} << 31; bit != 0; bit >>= 1) {
    if ((root | bit) * (root | bit) <= static_cast<Word>(a)) root |= bit;
  }
  return static_cast<Int>(root);
}

RAMIFY_INLINE Int gcd(const auto& at, Int a, Int b) {
  while (b != 0) {
    const Int rest = modulo(at, a, b);
    a = b;
    b = rest;
  }
  return absolute(at, a);
}

RAMIFY_INLINE Int range_size(const auto& at, Int low, Int high) {
  return high < low ? 0 : add(at, subtract(at, high, low), 1);
}

/// Coordinates are bounded, so that sums of them and places on a board cannot overflow.
RAMIFY_INLINE Int coordinate(const auto& at, Int value) {
  if (value < -1'000'000'000 || value > 1'000'000'000) at.fail("overflow: a coordinate is past a billion");
  return value;
}

}  // namespace ramify::rules::runtime

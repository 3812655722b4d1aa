// The operations on words that take more than an operator. None of them can fail.
#pragma once

#include "rules/runtime/bits.hpp"

namespace ramify::rules::runtime {

RAMIFY_INLINE Int floor_divide(Int a, Int b) {
  if (b == 0 || b == -1) return static_cast<Int>(static_cast<Word>(a) * static_cast<Word>(b));
  return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

RAMIFY_INLINE Int floor_modulo(Int a, Int b) {
  if (b == 0 || b == -1) return 0;
  return (a % b) + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}

inline Int floor_root(Int a) {
  Word root = 0;
  for (Word bit = Word{1} << 31; bit != 0; bit >>= 1) {
    if ((root | bit) * (root | bit) <= static_cast<Word>(a)) root |= bit;
  }
  return static_cast<Int>(root);
}

/// Negative only where the result does not fit.
inline Int gcd(Int a, Int b) {
  while (b != 0) {
    const Int rest = floor_modulo(a, b);
    a = b;
    b = rest;
  }
  return static_cast<Int>(a < 0 ? -static_cast<Word>(a) : static_cast<Word>(a));
}

/// The highest bit that is set, and all below it.
RAMIFY_INLINE Int smear_right(Int a) {
  return static_cast<Int>(static_cast<Word>(-static_cast<Int>(a != 0)) >> __builtin_clzll(static_cast<Word>(a | 1)));
}

// The IR keeps a branch where it wants one. Left to itself, GCC makes a branch of these, which is mostly mispredicted,
// or moves them to vector registers and back.
#ifdef __x86_64__
RAMIFY_INLINE Int select(Int truth, Int chosen, Int otherwise) {
  asm("test %1, %1\n\tcmovnz %2, %0" : "+r"(otherwise) : "r"(truth), "rm"(chosen) : "cc");
  return otherwise;
}

RAMIFY_INLINE Int minimum(Int a, Int b) {
  asm("cmp %1, %0\n\tcmovg %1, %0" : "+r"(a) : "rm"(b) : "cc");
  return a;
}

RAMIFY_INLINE Int maximum(Int a, Int b) {
  asm("cmp %1, %0\n\tcmovl %1, %0" : "+r"(a) : "rm"(b) : "cc");
  return a;
}
#else
RAMIFY_INLINE Int select(Int truth, Int chosen, Int otherwise) { return truth != 0 ? chosen : otherwise; }
RAMIFY_INLINE Int minimum(Int a, Int b) { return a < b ? a : b; }
RAMIFY_INLINE Int maximum(Int a, Int b) { return a < b ? b : a; }
#endif

RAMIFY_INLINE bool add_overflows(Int a, Int b) { return __builtin_add_overflow(a, b, &a); }
RAMIFY_INLINE bool subtract_overflows(Int a, Int b) { return __builtin_sub_overflow(a, b, &a); }
RAMIFY_INLINE bool multiply_overflows(Int a, Int b) { return __builtin_mul_overflow(a, b, &a); }

}  // namespace ramify::rules::runtime

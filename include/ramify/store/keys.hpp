// Hashing and comparing keys whose width is known only at run time.
#pragma once

#include <cstddef>
#include <ramify/kernel/batch.hpp>
#include <type_traits>

namespace ramify::detail {

template <std::size_t N>
using Width = std::integral_constant<std::size_t, N>;

/// Calls `use` with the width as a constant where it is a common one, so that its loops unroll.
template <class Use>
decltype(auto) with_width(std::size_t words, const Use& use) {
  if (words == 1) return use(Width<1>{});
  if (words == 2) return use(Width<2>{});
  return use(words);
}

__extension__ using DoubleWord = unsigned __int128;

/// Both the high bits (a table's slot) and the low bits (its shard) are well mixed.
inline Word hash_key(const Word* key, auto words) {
  Word hash = 0x243f6a8885a308d3;
  for (std::size_t i = 0; i < words; ++i) {
    const DoubleWord product = DoubleWord{hash ^ key[i]} * 0x9e3779b97f4a7c15;
    hash = static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
  }
  return hash;
}

/// Maps a hash evenly onto [0, size).
inline std::size_t scale_hash(Word hash, std::size_t size) {
  return static_cast<std::size_t>((DoubleWord{hash} * size) >> 64);
}

inline bool same_key(const Word* a, const Word* b, auto words) {
  for (std::size_t i = 0; i < words; ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

inline bool is_zero_key(const Word* key, auto words) {
  Word any = 0;
  for (std::size_t i = 0; i < words; ++i) any |= key[i];
  return any == 0;
}

/// Without the library's call, which is all that a build for any x86-64 gets.
inline unsigned hamming_distance(const Word* a, const Word* b, auto words) {
  Word total = 0;
  for (std::size_t i = 0; i < words; ++i) {
    Word bits = a[i] ^ b[i];
    bits -= (bits >> 1) & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
    total += (((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56;
  }
  return static_cast<unsigned>(total);
}

inline void copy_key(const Word* from, Word* to, auto words) {
  for (std::size_t i = 0; i < words; ++i) to[i] = from[i];
}

}  // namespace ramify::detail

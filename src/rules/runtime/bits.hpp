// Bit fields of a key. The headers in runtime/ are freestanding: they are compiled into every kernel.
#pragma once

#define RAMIFY_INLINE [[gnu::always_inline]] inline

namespace ramify::rules::runtime {

using Word = __UINT64_TYPE__;
using Int = __INT64_TYPE__;
using Size = __SIZE_TYPE__;

RAMIFY_INLINE constexpr Word low_bits(Size count) { return count >= 64 ? ~Word{0} : (Word{1} << count) - 1; }
RAMIFY_INLINE constexpr Word rotate_left(Word word, Size by) { return (word << (by & 63)) | (word >> (-by & 63)); }
RAMIFY_INLINE constexpr Word rotate_right(Word word, Size by) { return (word >> (by & 63)) | (word << (-by & 63)); }
RAMIFY_INLINE Size lowest_bit(Word word) { return static_cast<Size>(__builtin_ctzll(word)); }

/// A field lies within one word.
RAMIFY_INLINE Word get_bits(const Word* key, Size offset, Size bits) {
  return (key[offset / 64] >> (offset % 64)) & low_bits(bits);
}

RAMIFY_INLINE void put_bits(Word* key, Size offset, Size bits, Word code) {
  key[offset / 64] = (key[offset / 64] & ~(low_bits(bits) << (offset % 64))) | (code << (offset % 64));
}

}  // namespace ramify::rules::runtime

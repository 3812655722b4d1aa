// The canonical form of a key under a group of symmetries: the least of its images, each with its
// interchangeable elements sorted. The interpreter and the kernels share it, so they always agree.
#pragma once

#include "rules/runtime/bits.hpp"

namespace ramify::rules::runtime {

inline constexpr Size widest_key = 1024;

struct Field {
  unsigned short offset;
  unsigned short bits;
  bool follows;  ///< It is interchangeable with the field before it.
};

struct Group {
  Size words;
  Size images;                        ///< The identity is first.
  const unsigned short* bit_targets;  ///< For each image, where each bit of a key goes.
  Size places;
  const unsigned short* place_targets;  ///< For each image, where each place of the board goes.
  Size cell_count;
  const Field* cells;  ///< The fields that hold a place.
  Size sorted_count;
  const Field* sorted;
};

/// The last word is the most significant. Words compare as signed, which vector units do best.
RAMIFY_INLINE bool comes_before(const Word* a, const Word* b, Size words) {
  for (Size at = words; at-- > 0;) {
    if (a[at] != b[at]) return static_cast<Int>(a[at]) < static_cast<Int>(b[at]);
  }
  return false;
}

RAMIFY_INLINE void image_of(const Group& group, Size image, const Word* key, Word* out) {
  for (Size at = 0; at < group.words; ++at) out[at] = 0;
  for (Size at = 0; at < group.words; ++at) {
    for (Word bits = key[at]; bits != 0; bits &= bits - 1) {
      const Size target = group.bit_targets[(64 * ((image * group.words) + at)) + lowest_bit(bits)];
      out[target / 64] |= Word{1} << (target % 64);
    }
  }
  for (const Field* field = group.cells; field != group.cells + group.cell_count; ++field) {
    const Word place = get_bits(out, field->offset, field->bits);
    put_bits(out, field->offset, field->bits, group.place_targets[(image * group.places) + place]);
  }
}

/// Of a field's bits from `at` on, those in one word.
RAMIFY_INLINE Size piece_of(Field field, Size at) { return field.bits - at < 64 ? field.bits - at : 64; }

RAMIFY_INLINE void swap_fields(Word* key, Field a, Field b) {
  for (Size at = 0; at < a.bits; at += 64) {
    const Word first = get_bits(key, a.offset + at, piece_of(a, at));
    put_bits(key, a.offset + at, piece_of(a, at), get_bits(key, b.offset + at, piece_of(a, at)));
    put_bits(key, b.offset + at, piece_of(a, at), first);
  }
}

RAMIFY_INLINE bool in_order(const Word* key, Field a, Field b) {
  for (Size at = 0; at < a.bits; at += 64) {
    const Word first = get_bits(key, a.offset + at, piece_of(a, at));
    const Word second = get_bits(key, b.offset + at, piece_of(a, at));
    if (first != second) return first < second;
  }
  return true;
}

/// By insertion: a move leaves a sorted key nearly sorted.
RAMIFY_INLINE void sort_fields(const Group& group, Word* key) {
  for (Size next = 1; next < group.sorted_count; ++next) {
    for (const Field* field = group.sorted + next; field->follows && !in_order(key, field[-1], *field); --field) {
      swap_fields(key, field[-1], *field);
    }
  }
}

RAMIFY_INLINE void fold_key(const Group& group, Word* key) {
  sort_fields(group, key);
  Word original[widest_key];
  Word other[widest_key];
  for (Size at = 0; at < group.words && group.images > 1; ++at) original[at] = key[at];
  for (Size image = 1; image < group.images; ++image) {
    image_of(group, image, original, other);
    sort_fields(group, other);
    if (!comes_before(other, key, group.words)) continue;
    for (Size at = 0; at < group.words; ++at) key[at] = other[at];
  }
}

/// How many different images the key has, leaving its elements unsorted.
RAMIFY_INLINE Word orbit_size(const Group& group, const Word* key) {
  Word other[widest_key];
  Size fixed = 1;
  for (Size image = 1; image < group.images; ++image) {
    image_of(group, image, key, other);
    if (!comes_before(other, key, group.words) && !comes_before(key, other, group.words)) ++fixed;
  }
  return group.images / fixed;
}

}  // namespace ramify::rules::runtime

// All the images of a key at once, in vector registers. This serves where a symmetry only moves bits:
// then the images of a ^ b are the images of a ^ those of b, so a move costs one XOR for all of them.
#pragma once

#include "rules/runtime/fold.hpp"

namespace ramify::rules::runtime {

using Lanes [[gnu::vector_size(4 * sizeof(Int))]] = Int;

/// Two images are repeated to fill a vector; eight take two vectors.
template <Size Words, Size Count>
struct Images {
  static constexpr Size vectors = (Count + 3) / 4;

  struct Four {
    Lanes word[Words];
  };

  Four part[vectors];

  static Images slowly_of(const Group& group, const Word* key) {
    Images images{};
    for (Size lane = 0; lane < 4 * vectors; ++lane) {
      Word image[Words];
      image_of(group, lane % Count, key, image);
      for (Size at = 0; at < Words; ++at) images.part[lane / 4].word[at][lane % 4] = static_cast<Int>(image[at]);
    }
    return images;
  }

  RAMIFY_INLINE Images operator^(Images other) const {
#pragma GCC unroll 8
    for (Size i = 0; i < vectors * Words; ++i) other.part[i / Words].word[i % Words] ^= part[i / Words].word[i % Words];
    return other;
  }

  /// As `fold_key` would choose.
  RAMIFY_INLINE void least(Word* key) const {
    Four best = part[0];
    if constexpr (vectors == 2) best = lesser(best, part[1]);
    if constexpr (Count > 2) best = lesser(best, shuffled<2>(best));
    best = lesser(best, shuffled<1>(best));
#pragma GCC unroll 4
    for (Size at = 0; at < Words; ++at) key[at] = static_cast<Word>(best.word[at][0]);
  }

  RAMIFY_INLINE Word orbit_size() const {
    Lanes fixed{};
    for (const Four& four : part) {
      Lanes same = ~Lanes{};
      for (Size at = 0; at < Words; ++at) same &= four.word[at] == part[0].word[at][0];
      fixed -= same;
    }
    return (4 * vectors) >> lowest_bit(static_cast<Word>(fixed[0] + fixed[1] + fixed[2] + fixed[3]));
  }

 private:
  template <int By>
  RAMIFY_INLINE static Four shuffled(Four four) {
#pragma GCC unroll 4
    for (Lanes& lanes : four.word) lanes = Lanes{lanes[By], lanes[1 ^ By], lanes[2 ^ By], lanes[3 ^ By]};
    return four;
  }

  RAMIFY_INLINE static Four lesser(Four a, const Four& b) {
    Lanes less = a.word[0] < b.word[0];
#pragma GCC unroll 4
    for (Size at = 1; at < Words; ++at) less = (a.word[at] < b.word[at]) | ((a.word[at] == b.word[at]) & less);
#pragma GCC unroll 4
    for (Size at = 0; at < Words; ++at) a.word[at] = less ? a.word[at] : b.word[at];
    return a;
  }
};

/// The images of every value of each of a key's first `Bytes` bytes.
template <Size Words, Size Count, Size Bytes>
class ImageTable {
 public:
  using Row = Images<Words, Count>;

  explicit ImageTable(const Group& group) {
    for (Size byte = 0; byte < Bytes; ++byte) {
      rows_[byte][0] = {};
      for (Size value = 1; value < 256; ++value) {
        Word key[Words]{};
        key[byte / 8] = value << (8 * (byte % 8));
        const Size rest = value & (value - 1);
        rows_[byte][value] = rest == 0 ? Row::slowly_of(group, key) : rows_[byte][rest] ^ rows_[byte][value ^ rest];
      }
    }
  }

  RAMIFY_INLINE Row of(const Word* key) const {
    Row images = rows_[0][key[0] & 255];
#pragma GCC unroll 32
    for (Size byte = 1; byte < Bytes; ++byte) images = images ^ rows_[byte][(key[byte / 8] >> (8 * (byte % 8))) & 255];
    return images;
  }

 private:
  Row rows_[Bytes][256];
};

/// The images of the bits that each of some moves flips.
template <Size Words, Size Count, Size Moves>
struct FlipImages {
  FlipImages(const auto& table, const Word* flips) {
    for (Size move = 0; move < Moves; ++move) at[move] = table.of(flips + (move * Words));
  }

  Images<Words, Count> at[Moves];
};

}  // namespace ramify::rules::runtime

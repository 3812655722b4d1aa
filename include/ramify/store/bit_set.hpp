// A set of one-word keys with a bit for every key that there could be. It needs no hashing and never grows.
#pragma once

#include <cstddef>
#include <ramify/store/buffer.hpp>
#include <ramify/store/keys.hpp>

namespace ramify::detail {

class BitSet {
 public:
  static Word bytes_for(std::size_t key_bits) { return sizeof(Word) + (Word{1} << key_bits) / 8; }

  BitSet(Meter& meter, std::size_t key_bits) : words_(meter, bytes_for(key_bits) / sizeof(Word)) {}

  /// Whether it is new.
  bool insert(Word key) {
    const Word before = words_[key / 64];
    words_[key / 64] = before | (Word{1} << (key % 64));
    return ((before >> (key % 64)) & 1) == 0;
  }

  /// As for `KeyTable`.
  std::size_t keep_new(Word* keys, std::size_t count) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      keys[kept] = keys[i];
      kept += insert(keys[i]) ? 1U : 0U;
    }
    return kept;
  }

 private:
  Buffer<Word> words_;
};

}  // namespace ramify::detail

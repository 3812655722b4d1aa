// A bounded set of whole keys that forgets old ones. What it claims to hold, it was given.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ramify/store/buffer.hpp>
#include <ramify/store/keys.hpp>
#include <utility>

namespace ramify::detail {

/// Each key has one bucket of a few slots, newest first. It starts small, so short searches stay in cache.
class Memo {
 public:
  Memo(Meter& meter, std::size_t words, std::size_t most_bytes)
      : meter_(&meter), words_(words), most_bytes_(most_bytes), slots_(meter, buckets_ * ways * words) {}

  bool contains(const Word* key) const {
    if (is_zero_key(key, words_)) return has_zero_;
    return with_width(words_, [&](auto words) {
      const Word* slots = bucket(key);
      bool found = false;
      for (std::size_t way = 0; way < ways; ++way) found |= same_key(slots + (way * words), key, words);
      return found;
    });
  }

  void prefetch(const Word* key) const { __builtin_prefetch(bucket(key)); }

  void insert(const Word* key) {
    if (++inserted_ > buckets_ * ways / 2 && 3 * slots_.size() * sizeof(Word) <= most_bytes_) grow();
    has_zero_ = has_zero_ || is_zero_key(key, words_);
    place(key);
  }

 private:
  static constexpr std::size_t ways = 4;

  Word* bucket(const Word* key) const {
    return slots_.data() + (scale_hash(hash_key(key, words_), buckets_) * ways * words_);
  }

  void place(const Word* key) {
    Word* slots = bucket(key);
    std::copy_backward(slots, slots + ((ways - 1) * words_), slots + (ways * words_));
    copy_key(key, slots, words_);
  }

  void grow() {
    Buffer<Word> old(*meter_, 2 * slots_.size());
    std::swap(old, slots_);
    buckets_ *= 2;
    for (const Word* key = old.begin(); key != old.end(); key += words_) {
      if (!is_zero_key(key, words_)) place(key);
    }
  }

  Meter* meter_;
  std::size_t words_;
  std::size_t most_bytes_;
  std::size_t buckets_ = 16;
  std::size_t inserted_ = 0;
  bool has_zero_ = false;
  Buffer<Word> slots_;
};

}  // namespace ramify::detail

// Whole keys with their worths beside them, so that a look-up misses the cache once.
#pragma once

#include <cstddef>
#include <cstring>
#include <ramify/store/buffer.hpp>
#include <ramify/store/keys.hpp>
#include <utility>
#include <vector>

#include "chance/worth.hpp"

namespace ramify::chance {

using detail::Buffer;
using detail::Meter;
using detail::Word;

/// An `order` of 0 marks an empty slot. It grows a shard at a time and by little, since it is nearly all the memory.
class Store {
 public:
  /// A puzzle's records end before `win`.
  Store(Meter& meter, std::size_t words, bool game) : meter_(&meter), words_(words), stride_(words + (game ? 4 : 2)) {
    for (std::size_t i = 0; i < shard_count; ++i) shards_.push_back({Buffer<Word>(meter, 8 * stride_), 8});
  }

  std::size_t size() const { return size_; }

  /// Inlined for the same reason as in `KeyIndex`.
  [[gnu::always_inline]] void prefetch(const Word* key) const {
    const Word hash = detail::hash_key(key, words_);
    const Shard& shard = shards_[hash % shard_count];
    const Word* const record = shard.records.data() + (detail::scale_hash(hash, shard.slots) * stride_);
    __builtin_prefetch(record);
    __builtin_prefetch(record + 8);
  }

  /// Its `order` is 0 if there is none.
  Worth find(const Word* key) const {
    const Word hash = detail::hash_key(key, words_);
    return worth_in(probe(shards_[hash % shard_count], key, hash));
  }

  void put(const Word* key, const Worth& worth) {
    const Word hash = detail::hash_key(key, words_);
    Shard& shard = shards_[hash % shard_count];
    if (5 * (shard.size + 1) > 4 * shard.slots) grow(shard);
    Word* const record = probe(shard, key, hash);
    if (is_empty(record)) {
      detail::copy_key(key, record, words_);
      ++shard.size;
      ++size_;
    }
    std::memcpy(record + words_, &worth, 2 * sizeof(Word));
    if (is_game()) std::memcpy(record + words_, &worth, sizeof worth);
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Shard& shard : shards_) {
      meter_->poll();
      for (const Word* record = shard.records.begin(); record != shard.records.end(); record += stride_) {
        if (!is_empty(record)) visit(record, worth_in(record));
      }
    }
  }

 private:
  static constexpr std::size_t shard_count = 32;
  static_assert(offsetof(Worth, win) == 2 * sizeof(Word) && sizeof(Worth) == 4 * sizeof(Word));

  struct Shard {
    Buffer<Word> records;
    std::size_t slots;
    std::size_t size = 0;
  };

  bool is_game() const { return stride_ == words_ + 4; }

  bool is_empty(const Word* record) const {
    Worth worth;
    std::memcpy(static_cast<void*>(&worth), record + words_, 2 * sizeof(Word));
    return worth.order == 0;
  }

  Worth worth_in(const Word* record) const {
    Worth worth;
    std::memcpy(static_cast<void*>(&worth), record + words_, 2 * sizeof(Word));
    if (is_game()) std::memcpy(static_cast<void*>(&worth), record + words_, sizeof worth);
    return worth;
  }

  Word* probe(const Shard& shard, const Word* key, Word hash) const {
    Word* record = shard.records.data() + (detail::scale_hash(hash, shard.slots) * stride_);
    while (!is_empty(record) && !detail::same_key(record, key, words_)) {
      record += stride_;
      if (record == shard.records.end()) record = shard.records.begin();
    }
    return record;
  }

  void grow(Shard& shard) {
    const std::size_t slots = shard.slots + (shard.slots < 32768 ? shard.slots : shard.slots / 5);
    Shard larger{Buffer<Word>(*meter_, slots * stride_), slots, shard.size};
    for (const Word* record = shard.records.begin(); record != shard.records.end(); record += stride_) {
      if (!is_empty(record)) detail::copy_key(record, probe(larger, record, detail::hash_key(record, words_)), stride_);
    }
    shard = std::move(larger);
  }

  Meter* meter_;
  std::size_t words_;
  std::size_t stride_;
  std::size_t size_ = 0;
  std::vector<Shard> shards_;
};

}  // namespace ramify::chance

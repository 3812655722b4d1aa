// An open-addressed table of whole keys, each with an optional payload of words behind it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <ramify/store/buffer.hpp>
#include <ramify/store/key_index.hpp>
#include <ramify/store/keys.hpp>
#include <utility>

namespace ramify::detail {

/// A zero key marks an empty slot, so the zero key itself has a slot of its own, after the rest.
class KeyTable {
 public:
  KeyTable(Meter& meter, std::size_t words, std::size_t payload = 0)
      : meter_(&meter), words_(words), stride_(words + payload), records_(meter, (slots_ + 1) * stride_) {
    if (words > widest_in_place && payload == 0) apart_.emplace(meter, words);
  }

  std::size_t size() const { return apart_ ? apart_->size() : size_; }

  /// The key's record, if there are payloads, and whether it is new. A new record's payload is zero.
  std::pair<Word*, bool> insert(const Word* key) {
    if (apart_) return {nullptr, apart_->insert(key).second};
    make_room(1);
    Word* record = probe(key);
    const bool fresh = claim(record, key);
    return {record, fresh};
  }

  /// The key's record, or null.
  const Word* find(const Word* key) const {
    if (apart_) {
      const std::optional<Id> id = apart_->find(key);
      return id ? apart_->key(*id) : nullptr;
    }
    const Word* record = probe(key);
    return is_taken(record) ? record : nullptr;
  }

  /// Inserts a batch into a table without payloads. Moves the new keys to the front of `keys`, and
  /// returns how many they are.
  std::size_t keep_new(Word* keys, std::size_t count) {
    if (apart_) {
      const std::size_t before = apart_->size();
      for (std::size_t i = 0; i < count; ++i) apart_->insert(keys + (i * words_));
      std::copy(apart_->key(before), apart_->key(apart_->size()), keys);
      return apart_->size() - before;
    }
    make_room(count);
    return with_width(words_, [&](auto words) { return keep_new(keys, count, words); });
  }

  /// Empties the table and sizes it for about `expected` keys, as far as the budget easily allows.
  void clear(std::size_t expected) {
    if (apart_) {
      apart_.emplace(*meter_, words_);
      return;
    }
    const std::size_t spare = meter_->free_bytes() / 8 / (stride_ * sizeof(Word));
    const std::size_t slots = std::max(fewest_slots, std::min(3 * expected, slots_ + spare));
    if (slots > slots_ || slots < slots_ / 4) {
      records_ = Buffer<Word>(*meter_);
      records_ = Buffer<Word>(*meter_, (slots + 1) * stride_);
      slots_ = slots;
    } else {
      std::ranges::fill(records_, 0);
    }
    size_ = 0;
    has_zero_ = false;
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t id = 0; apart_ && id < apart_->size(); ++id) visit(apart_->key(id));
    for (const Word* record = records_.begin(); record != records_.end(); record += stride_) {
      if (is_taken(record)) visit(record);
    }
  }

 private:
  /// Longer keys lie side by side, since empty slots and rehashing would cost more than one more look-up.
  static constexpr std::size_t widest_in_place = 7;
  static constexpr std::size_t fewest_slots = 16;
  static constexpr std::size_t small_table = std::size_t{1} << 18;
  static constexpr std::size_t large_table = std::size_t{1} << 24;
  static constexpr std::size_t slots_between_polls = std::size_t{1} << 20;

  Word* zero_record() const { return records_.data() + (slots_ * stride_); }
  bool is_taken(const Word* record) const { return record == zero_record() ? has_zero_ : !is_zero_key(record, words_); }

  /// The record that holds the key, or the empty one where it belongs.
  Word* probe(const Word* key) const {
    return is_zero_key(key, words_) ? zero_record() : probe(records_.data(), slots_, key, words_);
  }

  Word* probe(Word* records, std::size_t slots, const Word* key, auto words) const {
    for (std::size_t slot = scale_hash(hash_key(key, words), slots);; slot = slot + 1 == slots ? 0 : slot + 1) {
      Word* record = records + (slot * stride_);
      if (same_key(record, key, words) || is_zero_key(record, words)) return record;
    }
  }

  bool claim(Word* record, const Word* key) {
    if (is_taken(record)) return false;
    copy_key(key, record, words_);
    has_zero_ = has_zero_ || record == zero_record();
    ++size_;
    return true;
  }

  std::size_t keep_new(Word* keys, std::size_t count, auto words) {
    constexpr std::size_t ahead = 32;
    Word* const records = records_.data();
    const std::size_t slots = slots_;
    const auto home = [&](std::size_t i) { return scale_hash(hash_key(keys + (i * words), words), slots); };
    for (std::size_t i = 0; i < std::min(ahead, count); ++i) __builtin_prefetch(records + (home(i) * words));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + ahead < count) __builtin_prefetch(records + (home(i + ahead) * words));
      const Word* key = keys + (i * words);
      if (is_zero_key(key, words)) [[unlikely]] {
        if (!std::exchange(has_zero_, true)) copy_key(key, keys + (kept++ * words), words);
        continue;
      }
      Word* record = records + (home(i) * words);
      while (!is_settled(record, key, words)) {
        record += words;
        if (record == records + (slots * words)) record = records;
      }
      // No branch on whether the key is new: that cannot be predicted.
      const bool fresh = is_zero_key(record, words);
      copy_key(key, record, words);
      copy_key(key, keys + (kept * words), words);
      kept += fresh ? 1 : 0;
    }
    size_ += kept;
    return kept;
  }

  /// Whether the record is empty or holds the key, as one test.
  static bool is_settled(const Word* record, const Word* key, auto words) {
    Word held = 0;
    Word differs = 0;
    for (std::size_t i = 0; i < words; ++i) {
      held |= record[i];
      differs |= record[i] ^ key[i];
    }
    return std::min(held, differs) == 0;
  }

  /// A table in the cache is kept sparse and grows fast, for short probes and few rebuilds. A large one is kept fuller.
  /// When the budget has no room for a larger one, it fills up to seven eighths.
  void make_room(std::size_t more) {
    const std::size_t bytes = slots_ * stride_ * sizeof(Word);
    const bool is_large = bytes >= large_table;
    if (is_large ? 3 * (size_ + more) <= 2 * slots_ : 2 * (size_ + more) <= slots_) return;
    const std::size_t grown = bytes < small_table ? 4 * slots_ : 2 * slots_;
    const std::size_t slots = std::max(is_large ? slots_ + (slots_ / 2) : grown, 2 * (size_ + more));
    if (slots * stride_ * sizeof(Word) > meter_->free_bytes() && 8 * (size_ + more) <= 7 * slots_) return;
    // The old records stay whole until the end, since the clock may stop this.
    Buffer<Word> larger(*meter_, (slots + 1) * stride_);
    std::copy_n(zero_record(), stride_, &larger[slots * stride_]);
    with_width(words_, [&](auto words) {
      for (std::size_t slot = 0; slot < slots_; ++slot) {
        if ((slot + 1) % slots_between_polls == 0) meter_->poll();
        const Word* record = &records_[slot * stride_];
        if (!is_zero_key(record, words)) copy_key(record, probe(larger.data(), slots, record, words), stride_);
      }
    });
    records_ = std::move(larger);
    slots_ = slots;
  }

  Meter* meter_;
  std::size_t words_;
  std::size_t stride_;
  std::size_t slots_ = fewest_slots;
  std::size_t size_ = 0;
  bool has_zero_ = false;
  Buffer<Word> records_;
  std::optional<KeyIndex> apart_;
};

}  // namespace ramify::detail

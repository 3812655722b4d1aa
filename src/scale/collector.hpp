// Gathers one thread's candidates, and writes them as a sorted run whenever its memory is full.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ramify/store/buffer.hpp>
#include <utility>
#include <vector>

#include "scale/run.hpp"
#include "scale/sort.hpp"

namespace ramify::detail {

/// Parents come in sorted order, so most copies of a child come close together. A cache of recent records
/// drops those before they cost a sort. It shares its memory with the sort, which is sound because the sort
/// leaves nothing there but records that have been collected.
class alignas(64) Collector {
 public:
  Collector(const Shelf& shelf, std::size_t most_bytes)
      : shelf_(shelf),
        most_(std::max(fewest_records, most_bytes / 2 / sizeof(Word) / shelf.layout.words)),
        records_(shelf.meter),
        recent_(shelf.meter) {}

  void add(const Word* records, std::size_t count) {
    while (count > 0) {
      if (capacity_ - size_ < fewest_records / 2) make_room();
      const std::size_t taken = std::min(count, capacity_ - size_);
      with_width(shelf_.layout.words, [&](auto words) { add_unless_recent(records, taken, words); });
      records += taken * shelf_.layout.words;
      count -= taken;
    }
  }

  /// One run to a set.
  std::vector<RunSet> finish() {
    if (size_ > 0) spill();
    return std::move(spilled_);
  }

 private:
  static constexpr std::size_t fewest_records = 256;
  static constexpr std::size_t most_recent = 1 << 20;

  static Word* words_in(const Block& block) { return static_cast<Word*>(block.data()); }

  void add_unless_recent(const Word* records, std::size_t count, auto words) {
    constexpr std::size_t ahead = 32;
    Word* const recent = words_in(recent_);
    Word* const kept = words_in(records_);
    const std::size_t slots = std::min(capacity_, most_recent);
    const auto slot_of = [&](std::size_t i) {
      return recent + (scale_hash(hash_key(records + (i * words), words), slots) * words);
    };
    for (std::size_t i = 0; i < std::min(ahead, count); ++i) __builtin_prefetch(slot_of(i));
    std::size_t size = size_;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + ahead < count) __builtin_prefetch(slot_of(i + ahead));
      const Word* record = records + (i * words);
      Word* slot = slot_of(i);
      Word differs = is_zero_key(record, words) ? 1 : 0;  // An unused slot is zero too.
      for (std::size_t word = 0; word < words; ++word) differs |= slot[word] ^ record[word];
      copy_key(record, slot, words);
      copy_key(record, kept + (size * words), words);
      size += differs != 0 ? 1 : 0;
    }
    size_ = size;
  }

  void make_room() {
    if (capacity_ == most_) {
      spill();
      return;
    }
    capacity_ = std::clamp(4 * capacity_, fewest_records, most_);
    for (Block* block : {&records_, &recent_}) {
      const std::size_t bytes = capacity_ * shelf_.layout.words * sizeof(Word);
      if (bytes > block->bytes()) block->grow_to(bytes);
    }
  }

  void spill() {
    const std::size_t count = sort_distinct(shelf_.layout, words_in(records_), words_in(recent_),
                                            std::exchange(size_, 0), [this] { shelf_.meter.poll(); });
    RunWriter writer(shelf_);
    writer.write({words_in(records_), count * shelf_.layout.words});
    writer.finish(spilled_.emplace_back());
  }

  const Shelf& shelf_;
  std::size_t most_;
  std::size_t capacity_ = 0;
  std::size_t size_ = 0;
  Block records_;
  Block recent_;
  std::vector<RunSet> spilled_;
};

}  // namespace ramify::detail

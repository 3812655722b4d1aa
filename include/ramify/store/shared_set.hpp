// A set of keys that many threads fill at once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <ramify/store/bit_set.hpp>
#include <ramify/store/key_table.hpp>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Keys are split among shards by hash. A thread gathers keys for each shard, and inserts them as a
/// batch under that shard's lock. A single thread has a single shard, and skips the sorting.
class SharedSet {
 public:
  /// No key has a bit set from `key_bits` on.
  SharedSet(Meter& meter, std::size_t words, std::size_t key_bits = SIZE_MAX)
      : meter_(meter), words_(words), key_bits_(words == 1 ? key_bits : SIZE_MAX) {
    const std::size_t shards = meter.threads() == 1 ? 1 : std::min(std::bit_ceil(4 * meter.threads()), 256U);
    while (shards_.size() < shards) shards_.emplace_back(meter, words);
  }

  /// Not while any writer is at work.
  void clear(std::size_t expected) {
    bits_.reset();
    for (Shard& shard : shards_) shard.table.clear(expected / shards_.size());
  }

  /// One thread's way in. `on_new(keys, count)` gets each key that the set did not hold, by the next `flush`.
  class Writer {
   public:
    using OnNew = std::function<void(Word*, std::size_t)>;

    Writer(SharedSet& set, OnNew on_new)
        : set_(&set),
          on_new_(std::move(on_new)),
          room_(std::max<std::size_t>(16, 1000 / set.words_) * set.words_),
          waiting_(set.shards_.size() * room_) {
      for (std::size_t at = 0; at < waiting_.size(); at += room_)
        trays_.push_back({&waiting_[at], &waiting_[at] + room_});
    }
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() = default;

    void add(const Word* keys, std::size_t count) {
      if (trays_.size() > 1) {
        with_width(set_->words_, [&](auto words) { scatter(keys, keys + (count * words), words); });
        return;
      }
      Tray& tray = trays_[0];
      for (std::size_t left = count * set_->words_; left > 0;) {
        const std::size_t taken = std::min(left, static_cast<std::size_t>(tray.end - tray.next));
        tray.next = std::copy_n(std::exchange(keys, keys + taken), taken, tray.next);
        left -= taken;
        if (tray.next == tray.end) flush(0);
      }
    }

    void flush() {
      for (std::size_t shard = 0; shard < trays_.size(); ++shard) flush(shard);
    }

   private:
    struct Tray {
      Word* next;
      Word* end;
    };

    void scatter(const Word* key, const Word* end, auto words) {
      Tray* const trays = trays_.data();
      const std::size_t mask = trays_.size() - 1;
      for (; key != end; key += words) {
        const std::size_t shard = hash_key(key, words) & mask;
        Word* const next = trays[shard].next;
        copy_key(key, next, words);
        trays[shard].next = next + words;
        if (next + words == trays[shard].end) [[unlikely]]
          flush(shard);
      }
    }

    void flush(std::size_t shard) {
      Word* const keys = trays_[shard].end - room_;
      const auto count = static_cast<std::size_t>(std::exchange(trays_[shard].next, keys) - keys) / set_->words_;
      const std::size_t fresh = count == 0 ? 0 : set_->keep_new(shard, keys, count);
      if (fresh > 0) on_new_(keys, fresh);
    }

    SharedSet* set_;
    OnNew on_new_;
    std::size_t room_;  ///< In words, for each shard.
    std::vector<Word> waiting_;
    std::vector<Tray> trays_;
  };

 private:
  struct alignas(64) Shard {
    Shard(Meter& meter, std::size_t words) : table(meter, words) {}

    std::size_t keep_new(Word* keys, std::size_t count) {
      // A batch takes microseconds, so a short spin is cheaper than going to sleep.
      std::unique_lock lock(mutex, std::try_to_lock);
      for (int tries = 0; tries < 1000 && !lock.owns_lock() && !lock.try_lock(); ++tries) {
      }
      if (!lock.owns_lock()) lock.lock();
      return table.keep_new(keys, count);
    }

    std::mutex mutex;
    KeyTable table;
  };

  /// One thread turns to a bit set, where the keys are short, once its work so far would have paid for clearing one.
  std::size_t keep_new(std::size_t shard, Word* keys, std::size_t count) {
    KeyTable& table = shards_[shard].table;
    if (!bits_ && shards_.size() == 1 && key_bits_ <= widest_in_bits &&
        1024 * table.size() > BitSet::bytes_for(key_bits_) && 4 * BitSet::bytes_for(key_bits_) < meter_.free_bytes()) {
      bits_.emplace(meter_, key_bits_);
      table.for_each([&](const Word* key) { bits_->insert(*key); });
    }
    return bits_ ? bits_->keep_new(keys, count) : shards_[shard].keep_new(keys, count);
  }

  static constexpr std::size_t widest_in_bits = 26;

  Meter& meter_;
  std::size_t words_;
  std::size_t key_bits_;
  std::deque<Shard> shards_;
  std::optional<BitSet> bits_;
};

}  // namespace ramify::detail

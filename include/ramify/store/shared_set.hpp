// A set of keys that many threads fill at once.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <ramify/store/key_table.hpp>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Keys are split among shards by hash. A thread gathers keys for each shard, and inserts them as a
/// batch under that shard's lock. Shards grow one at a time, so the set never needs twice its room.
class SharedSet {
 public:
  SharedSet(Meter& meter, std::size_t words) : words_(words) {
    const std::size_t shards = std::clamp<std::size_t>(std::bit_ceil(std::size_t{4} * meter.threads()), 8, 256);
    while (shards_.size() < shards) shards_.emplace_back(meter, words);
  }

  /// Not while any writer is at work.
  void clear(std::size_t expected) {
    for (Shard& shard : shards_) shard.table.clear(expected / shards_.size());
  }

  /// One thread's way in. `on_new(keys, count)` gets each key that the set did not hold, by the next `flush`.
  class Writer {
   public:
    using OnNew = std::function<void(Word*, std::size_t)>;

    Writer(SharedSet& set, OnNew on_new)
        : set_(&set),
          on_new_(std::move(on_new)),
          room_(std::max<std::size_t>(16, 1024 / set.words_)),
          waiting_(set.shards_.size() * room_ * set.words_),
          counts_(set.shards_.size()) {}

    void add(const Word* keys, std::size_t count) {
      with_width(set_->words_, [&, room = room_, mask = counts_.size() - 1](auto words) {
        Word* const waiting = waiting_.data();
        unsigned* const counts = counts_.data();
        for (const Word* key = keys; key != keys + (count * words); key += words) {
          const std::size_t shard = hash_key(key, words) & mask;
          copy_key(key, waiting + (((shard * room) + counts[shard]) * words), words);
          if (++counts[shard] == room) flush(shard);
        }
      });
    }

    void flush() {
      for (std::size_t shard = 0; shard < counts_.size(); ++shard) {
        if (counts_[shard] > 0) flush(shard);
      }
    }

   private:
    void flush(std::size_t shard) {
      Word* keys = waiting_.data() + (shard * room_ * set_->words_);
      const std::size_t fresh = set_->shards_[shard].keep_new(keys, std::exchange(counts_[shard], 0));
      if (fresh > 0) on_new_(keys, fresh);
    }

    SharedSet* set_;
    OnNew on_new_;
    std::size_t room_;
    std::vector<Word> waiting_;
    std::vector<unsigned> counts_;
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

  std::size_t words_;
  std::deque<Shard> shards_;
};

}  // namespace ramify::detail

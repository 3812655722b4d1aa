// Numbers positions in the order they are met, so that what is known of each can live in side arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <ramify/model/space.hpp>
#include <ramify/store/buffer.hpp>
#include <ramify/store/keys.hpp>
#include <utility>

namespace ramify::detail {

using Id = std::uint32_t;

class KeyIndex {
 public:
  KeyIndex(Meter& meter, std::size_t words) : meter_(&meter), words_(words), keys_(meter), slots_(meter, 64) {}

  std::size_t size() const { return size_; }
  /// Keys lie side by side in the order of their ids. The pointer is valid until the next insertion.
  const Word* key(std::size_t id) const { return keys_.data() + (id * words_); }
  Key copy(std::size_t id) const { return {key(id), key(id + 1)}; }

  /// GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(const Word* key) const {
    __builtin_prefetch(&slots_[scale_hash(hash_key(key, words_), slots_.size())]);
  }

  std::optional<Id> find(const Word* key) const {
    const Slot& slot = probe(key, hash_key(key, words_));
    return slot.id_plus_one == 0 ? std::nullopt : std::optional<Id>(slot.id_plus_one - 1);
  }

  /// The key's id, and whether it is new.
  std::pair<Id, bool> insert(const Word* key) {
    if (3 * size_ >= 2 * slots_.size()) grow();
    const Word hash = hash_key(key, words_);
    Slot& slot = probe(key, hash);
    if (slot.id_plus_one != 0) return {slot.id_plus_one - 1, false};
    if (size_ + 1 == std::numeric_limits<Id>::max()) throw Stopped(Limit::memory);
    keys_.append(key, words_);
    slot = {static_cast<std::uint32_t>(hash >> 32), static_cast<Id>(++size_)};
    return {slot.id_plus_one - 1, true};
  }

 private:
  /// The tag spares most look-ups of keys, and places the slot when the table grows. It never decides a match.
  struct Slot {
    std::uint32_t tag;
    Id id_plus_one;
  };

  std::size_t home(std::uint32_t tag) const { return scale_hash(Word{tag} << 32, slots_.size()); }
  std::size_t after(std::size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }

  Slot& probe(const Word* wanted, Word hash) const {
    const auto tag = static_cast<std::uint32_t>(hash >> 32);
    for (std::size_t at = home(tag);; at = after(at)) {
      Slot& slot = slots_[at];
      if (slot.id_plus_one == 0 || (slot.tag == tag && same_key(key(slot.id_plus_one - 1), wanted, words_)))
        return slot;
    }
  }

  void grow() {
    Buffer<Slot> old(*meter_, 2 * slots_.size());
    std::swap(old, slots_);
    for (const Slot& slot : old) {
      if (slot.id_plus_one == 0) continue;
      std::size_t at = home(slot.tag);
      while (slots_[at].id_plus_one != 0) at = after(at);
      slots_[at] = slot;
    }
  }

  Meter* meter_;
  std::size_t words_;
  std::size_t size_ = 0;
  Buffer<Word> keys_;
  Buffer<Slot> slots_;
};

}  // namespace ramify::detail

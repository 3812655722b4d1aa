// Alpha-beta's table: proved bounds on ratings, under whole keys, shared by all threads.
//
// A bucket is a whole number of cache lines:
//
//   header | key, bounds | key, bounds | ...
//
// The header's low bits are a sequence lock: odd while a thread writes, and changed by every write, so no
// reader takes one position's bounds for another's. Nobody waits: a contended look-up misses, and a contended
// store is dropped. Its high bits hold each slot's `Note`. All zeros is an empty table.
#pragma once

#include <ramify/kernel/batch.hpp>
#include <ramify/kernel/rating.hpp>

namespace ramify::detail {

class TranspositionTable {
 public:
  /// What steers the search and the table, and never an answer.
  struct Note {
    unsigned work : 5;      ///< The bit length of the number of positions searched. 0 in an empty slot.
    unsigned probe : 4;     ///< The last probe that searched the position.
    unsigned searches : 2;  ///< How often that probe did.
  };

  struct Entry {
    Bounds bounds{-unbounded, unbounded};
    Note note{};
  };

  static constexpr Size line_words = 8;
  static constexpr Size bucket_words(Size key_words) {
    return (2 * (key_words + 1) + line_words) / line_words * line_words;
  }
  static constexpr Size ways(Size key_words) { return (bucket_words(key_words) - 1) / (key_words + 1); }

  TranspositionTable() = default;
  TranspositionTable(Word* memory, Size buckets) : memory_(memory), buckets_(buckets) {}

  Size buckets() const { return buckets_; }

  void prefetch(Word hash, Size words) const { __builtin_prefetch(bucket(hash, words)); }

  Entry find(Word hash, const Word* key, Size words) const {
    const Word* at = bucket(hash, words);
    const Word header = load(at);
    for (Size way = 0; way < ways(words); ++way) {
      const Word* slot = at + 1 + (way * (words + 1));
      if (!holds(slot, key, words)) continue;
      const Word bounds = load(slot + words);
      if ((header & 1) != 0 || load(at) != header) break;
      return {decode(bounds), note_of(header, way)};
    }
    return {};
  }

  /// Adds to what is known of the key. A new key takes the slot that cost least.
  void store(Word hash, const Word* key, Size words, Entry entry) const {
    Word* at = bucket(hash, words);
    Word header = load(at) & ~Word{1};
    if (!__atomic_compare_exchange_n(at, &header, header + 1, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED)) return;
    Size chosen = 0;
    for (Size way = 0; way < ways(words); ++way) {
      const Word* slot = at + 1 + (way * (words + 1));
      if (holds(slot, key, words)) {
        chosen = way;
        entry = merged({decode(load(slot + words)), note_of(header, way)}, entry);
        break;
      }
      if (note_of(header, way).work < note_of(header, chosen).work) chosen = way;
    }
    Word* slot = at + 1 + (chosen * (words + 1));
    for (Size i = 0; i < words; ++i) save(slot + i, key[i]);
    save(slot + words, encode(entry.bounds));
    save(at, with_note(((header + 2) & lock_mask) | (header & ~lock_mask), chosen, entry.note));
  }

  /// Calls `visit(key, entry)` for each entry of a bucket. No thread may be writing.
  template <class Visit>
  void visit_bucket(Size index, Size words, const Visit& visit) const {
    const Word* at = memory_ + (index * bucket_words(words));
    for (Size way = 0; way < ways(words); ++way) {
      const Word* slot = at + 1 + (way * (words + 1));
      const Note note = note_of(*at, way);
      if (note.work != 0) visit(slot, Entry{decode(slot[words]), note});
    }
  }

  /// The high bits are the well mixed ones.
  static Word hash_of(const Word* key, Size words) {
    Word hash = 0;
    for (Size i = 0; i < words; ++i) {
      hash = (hash ^ key[i]) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 32;
    }
    return hash * 0xd6e8feb86659fd93;
  }

 private:
  static constexpr Size lock_bits = 31;
  static constexpr Size note_bits = 11;
  static constexpr Word lock_mask = (Word{1} << lock_bits) - 1;
  static constexpr Word note_mask = (Word{1} << note_bits) - 1;

  static Word load(const Word* at) { return __atomic_load_n(at, __ATOMIC_ACQUIRE); }
  // NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes through it
  static void save(Word* at, Word word) { __atomic_store_n(at, word, __ATOMIC_RELEASE); }

  static bool holds(const Word* slot, const Word* key, Size words) {
    Word differences = 0;
    for (Size i = 0; i < words; ++i) differences |= load(slot + i) ^ key[i];
    return differences == 0;
  }

  static Note note_of(Word header, Size way) {
    const auto bits = static_cast<unsigned>(header >> (lock_bits + way * note_bits));
    return {bits & 31, (bits >> 5) & 15, (bits >> 9) & 3};
  }

  static Word with_note(Word header, Size way, Note note) {
    const Size shift = lock_bits + (way * note_bits);
    const Word bits = Word{note.work} | (Word{note.probe} << 5) | (Word{note.searches} << 9);
    return (header & ~(note_mask << shift)) | (bits << shift);
  }

  static Entry merged(const Entry& old, Entry fresh) {
    fresh.note.work = larger(old.note.work, fresh.note.work) & 31;
    if (old.note.probe == fresh.note.probe) fresh.note.searches = smaller(old.note.searches + 1, 3) & 3;
    return {intersect(old.bounds, fresh.bounds), fresh.note};
  }

  /// A lower bound takes half a word, in which 0 is no bound. One that does not fit is weakened until it does.
  static constexpr Score half_range = Score{1} << 31;
  static Word encode(Score low) {
    return static_cast<Word>(smaller(larger(low, -half_range), half_range - 1) + half_range);
  }
  static Score decode_half(Word half) { return half == 0 ? -unbounded : static_cast<Score>(half) - half_range; }
  static Word encode(Bounds bounds) { return encode(bounds.low) | (encode(-bounds.high) << 32); }
  static Bounds decode(Word word) { return {decode_half(word & 0xffffffff), -decode_half(word >> 32)}; }

  Word* bucket(Word hash, Size words) const {
    __extension__ using Product = unsigned __int128;
    return memory_ + (static_cast<Size>((Product{hash} * buckets_) >> 64) * bucket_words(words));
  }

  Word* memory_ = nullptr;
  Size buckets_ = 0;
};

}  // namespace ramify::detail

// The memory behind alpha-beta's table. It starts small enough to cost nothing, and grows with the search.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ramify/kernel/transposition_table.hpp>
#include <ramify/model/parallel.hpp>
#include <ramify/store/buffer.hpp>
#include <span>
#include <utility>
#include <vector>

namespace ramify::detail {

class GrowingTable {
 public:
  GrowingTable(Meter& meter, std::size_t key_words, std::size_t most_bytes)
      : meter_(meter), words_(key_words), most_bytes_(most_bytes), memory_(meter) {
    resize(std::min({most_bytes, meter.free_bytes() / 8, first_bytes}));
  }

  const TranspositionTable& table() const { return table_; }

  /// Whether it should grow, after so many stores in all. Once it has outgrown the caches, every doubling
  /// slows every look-up, so it first lets cheap entries go.
  bool is_crowded(std::size_t stores) const {
    const std::size_t slots = table_.buckets() * TranspositionTable::ways(words_);
    return !full_grown_ && stores > slots * (bytes() < cache_bytes ? 1 : 8);
  }

  /// No probe may be running.
  void grow() {
    // Whole huge pages cost far less to clear than small ones.
    const std::size_t wanted = bytes() < cache_bytes ? std::max(8 * bytes(), huge_page) : 4 * bytes();
    const std::size_t allowed = std::min({wanted, most_bytes_, meter_.free_bytes() / 4 * 3});
    full_grown_ = allowed < wanted;
    try {
      if (allowed >= 2 * bytes()) resize(allowed);
    } catch (const Stopped& stopped) {
      if (stopped.limit() != Limit::memory) throw;
      full_grown_ = true;
    }
  }

  /// The entries that took the most work, up to about a million: each as its key, its two bounds and its work.
  std::vector<Word> costliest(const std::function<bool(const Word*)>& is_wanted = {}) const {
    std::array<std::size_t, 32> counts{};
    visit(0, table_.buckets(), [&](const Word* /*key*/, const Entry& entry) { ++counts.at(entry.note.work); });
    unsigned least = counts.size();
    for (std::size_t kept = 0; least > least_saved_work && (kept += counts.at(least - 1)) < most_saved;) --least;
    std::vector<Word> entries;
    visit(0, table_.buckets(), [&](const Word* key, const Entry& entry) {
      if (entry.note.work < least || (is_wanted && !is_wanted(key))) return;
      entries.insert(entries.end(), key, key + words_);
      for (const Score part : {entry.bounds.low, entry.bounds.high, Score{entry.note.work}})
        entries.push_back(static_cast<Word>(part));
    });
    return entries;
  }

  void restore(std::span<const Word> entries) {
    while (!full_grown_ && bytes() < 2 * entries.size_bytes()) grow();
    for (; entries.size() >= words_ + 3; entries = entries.subspan(words_ + 3)) {
      const Bounds bounds{static_cast<Score>(entries[words_]), static_cast<Score>(entries[words_ + 1])};
      store(table_, entries.data(), {bounds, {static_cast<unsigned>(entries[words_ + 2]) & 31, 0, 0}});
    }
  }

 private:
  using Entry = TranspositionTable::Entry;

  static constexpr unsigned least_saved_work = 4;
  static constexpr std::size_t most_saved = std::size_t{1} << 20;
  static constexpr std::size_t first_bytes = std::size_t{1} << 16;
  static constexpr std::size_t huge_page = std::size_t{1} << 21;
  static constexpr std::size_t cache_bytes = std::size_t{1} << 24;

  std::size_t bytes() const { return memory_.size() * sizeof(Word); }

  template <class Visit>
  void visit(std::size_t begin, std::size_t end, const Visit& take) const {
    for (std::size_t bucket = begin; bucket < end; ++bucket) table_.visit_bucket(bucket, words_, take);
  }

  void store(const TranspositionTable& table, const Word* key, const Entry& entry) const {
    table.store(TranspositionTable::hash_of(key, words_), key, words_, entry);
  }

  void resize(std::size_t bytes) {
    constexpr std::size_t line = TranspositionTable::line_words;
    const std::size_t bucket_words = TranspositionTable::bucket_words(words_);
    Buffer<Word> memory(meter_, std::max(bytes / sizeof(Word), bucket_words + line));
    const std::size_t past_line = reinterpret_cast<std::uintptr_t>(memory.data()) / sizeof(Word) % line;
    const TranspositionTable table(memory.data() + ((line - past_line) % line), (memory.size() - line) / bucket_words);
    parallel_for(meter_.threads(), table_.buckets(), 1 << 16, [&](unsigned, std::size_t begin, std::size_t end) {
      meter_.poll();
      visit(begin, end, [&](const Word* key, const Entry& entry) { store(table, key, entry); });
    });
    memory_ = std::move(memory);
    table_ = table;
  }

  Meter& meter_;
  std::size_t words_;
  std::size_t most_bytes_;
  Buffer<Word> memory_;
  TranspositionTable table_;
  bool full_grown_ = false;
};

}  // namespace ramify::detail

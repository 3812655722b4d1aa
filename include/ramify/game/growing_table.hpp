// The memory behind alpha-beta's table. It starts small enough to cost nothing, and grows with the search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/kernel/transposition_table.hpp>
#include <ramify/model/parallel.hpp>
#include <ramify/store/buffer.hpp>
#include <utility>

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

 private:
  static constexpr std::size_t first_bytes = std::size_t{1} << 16;
  static constexpr std::size_t huge_page = std::size_t{1} << 21;
  static constexpr std::size_t cache_bytes = std::size_t{1} << 24;

  std::size_t bytes() const { return memory_.size() * sizeof(Word); }

  void resize(std::size_t bytes) {
    constexpr std::size_t line = TranspositionTable::line_words;
    const std::size_t bucket_words = TranspositionTable::bucket_words(words_);
    Buffer<Word> memory(meter_, std::max(bytes / sizeof(Word), bucket_words + line));
    const std::size_t past_line = reinterpret_cast<std::uintptr_t>(memory.data()) / sizeof(Word) % line;
    const TranspositionTable table(memory.data() + ((line - past_line) % line), (memory.size() - line) / bucket_words);
    parallel_for(meter_.threads(), table_.buckets(), 1 << 16, [&](unsigned, std::size_t begin, std::size_t end) {
      meter_.poll();
      for (std::size_t bucket = begin; bucket < end; ++bucket) table_.copy_bucket(bucket, words_, table);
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

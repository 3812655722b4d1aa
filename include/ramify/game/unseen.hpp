// Sifts a sweep's children by a bit for each rank, which costs far less than a look in its set of keys.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ramify/game/state_index.hpp>
#include <ramify/model/space.hpp>

namespace ramify::detail {

/// Once it has been given ranks, it drops the children that it has given before. So it serves only a sweep that expands
/// each position once, and asks for keys alone.
class Unseen final : public Space {
 public:
  Unseen(const Space& whole, Meter& meter)
      : Space(whole.traits(), whole.start()), whole_(whole), seen_(meter), meter_(meter) {}

  /// Takes them if their bits need at most so many bytes. No thread may be expanding.
  void consider(const BitWeights& ranks, std::size_t bytes) {
    if (ranks_ != nullptr || traits().has_progress || ranks.most() / 8 >= bytes) return;
    seen_ = Buffer<Word>(meter_, static_cast<std::size_t>(ranks.most() / 64) + 1);
    ranks_ = &ranks;
  }

  void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const override {
    std::size_t kept = sink.count;
    whole_.expand(keys, count, how, sink);
    if (ranks_ == nullptr) return;
    std::array<Word, 256> ranks;
    for (std::size_t first = kept; first < sink.count; first += ranks.size()) {
      const std::size_t some = std::min(ranks.size(), sink.count - first);
      ranks_->rank(sink.keys + (first * words()), some, words(), ranks.data());
      for (std::size_t i = 0; i < some; ++i) __builtin_prefetch(word_of(ranks[i]));
      for (std::size_t i = 0; i < some; ++i) {
        const Word seen = __atomic_load_n(word_of(ranks[i]), __ATOMIC_RELAXED);
        const Word bit = Word{1} << (ranks[i] % 64);
        if ((seen & bit) != 0) continue;
        // A bit that another thread overwrites only lets a child through again.
        __atomic_store_n(word_of(ranks[i]), seen | bit, __ATOMIC_RELAXED);
        copy_key(sink.keys + ((first + i) * words()), sink.keys + (kept++ * words()), words());
      }
    }
    sink.count = kept;
  }

  void evaluate(const Word* keys, std::size_t count, Questions asked, Facts* facts) const override {
    whole_.evaluate(keys, count, asked, facts);
  }

  void canonicalize(Word* keys, std::size_t count) const override { whole_.canonicalize(keys, count); }

 private:
  Word* word_of(Word rank) const { return &seen_[static_cast<std::size_t>(rank / 64)]; }

  const Space& whole_;
  const BitWeights* ranks_ = nullptr;
  Buffer<Word> seen_;
  Meter& meter_;
};

}  // namespace ramify::detail

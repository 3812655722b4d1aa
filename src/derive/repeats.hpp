// Tells a search that stores nothing when merging equal positions would win.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <ramify/store/keys.hpp>
#include <unordered_set>

namespace ramify::derive {

/// Ends such a search.
struct Abandoned : std::exception {};

/// Estimates how many different positions there have been, from a sample that thins out as it grows. For many threads.
class Repeats {
 public:
  using Word = detail::Word;

  explicit Repeats(std::size_t words) : words_(words) {}

  /// Throws `Abandoned` once each has been met several times over.
  void note(const Word* keys, std::size_t count) {
    const Word unsampled = unsampled_;
    for (const Word* key = keys; key != keys + (count * words_); key += words_) {
      if (const Word hash = detail::hash_key(key, words_); (hash & unsampled) == 0) sample(hash);
    }
    met_ += count;
    if (met_ > 8 * (estimate_ + 256)) throw Abandoned();
  }

 private:
  void sample(Word hash) {
    const std::scoped_lock lock(mutex_);
    sample_.insert(hash);
    if (sample_.size() > 2048) {
      unsampled_ = (2 * unsampled_) + 1;
      std::erase_if(sample_, [&](Word kept) { return (kept & unsampled_) != 0; });
    }
    estimate_ = sample_.size() * (unsampled_ + 1);
  }

  std::size_t words_;
  std::atomic<std::uint64_t> met_ = 0;
  std::atomic<std::uint64_t> estimate_ = 0;
  std::atomic<Word> unsampled_ = 0;  ///< A hash with any of these bits is left out.
  std::mutex mutex_;
  std::unordered_set<Word> sample_;
};

}  // namespace ramify::derive

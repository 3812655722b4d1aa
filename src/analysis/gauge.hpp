// BigCounts positions by some measure, and keeps a few of those at which it is largest.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ramify/store/key_table.hpp>
#include <vector>

#include "analysis/findings.hpp"
#include "analysis/scanner.hpp"

namespace ramify::analysis {

/// For one thread. The examples are the least keys, so they do not depend on how the work was shared.
class Gauge {
 public:
  Gauge(Meter& meter, std::size_t words) : words_(words), bars_(meter, 1, 1) {}

  void add(std::int64_t measure, const Word* key, std::uint64_t weight) {
    const auto bar = static_cast<Word>(measure);
    bars_.insert(&bar).first[1] += weight;
    if (measure >= largest_) offer(measure, key);
  }

  void add(const Gauge& other) {
    other.bars_.for_each([this](const Word* bar) { bars_.insert(bar).first[1] += bar[1]; });
    if (other.largest_ < largest_) return;
    for (const Key& key : other.examples_) offer(other.largest_, key.data());
  }

  const std::vector<Key>& examples() const { return examples_; }

  Histogram histogram() const {
    Histogram bars;
    bars_.for_each([&](const Word* bar) { bars.push_back({static_cast<std::int64_t>(bar[0]), bar[1]}); });
    std::ranges::sort(bars, {}, &Bar::at);
    return bars;
  }

 private:
  static constexpr std::size_t most_examples = 3;

  void offer(std::int64_t measure, const Word* key) {
    if (measure > largest_) examples_.clear();
    largest_ = measure;
    const auto place = std::ranges::find_if(
        examples_, [&](const Key& kept) { return std::ranges::lexicographical_compare(Keys(key, words_), kept); });
    if (place == examples_.end() && examples_.size() == most_examples) return;
    examples_.emplace(place, key, key + words_);
    examples_.resize(std::min(examples_.size(), most_examples));
  }

  std::size_t words_;
  detail::KeyTable bars_;
  std::int64_t largest_ = std::numeric_limits<std::int64_t>::min();
  std::vector<Key> examples_;
};

inline std::uint64_t total_of(const Histogram& histogram) {
  std::uint64_t total = 0;
  for (const Bar& bar : histogram) total += bar.positions;
  return total;
}

}  // namespace ramify::analysis

// A fixed set of positions, numbered densely so that their values can live in a plain array.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <ramify/store/key_index.hpp>
#include <span>
#include <utility>
#include <vector>

namespace ramify::detail {

/// A key's rank is the sum of the weights of its set bits. That covers every mixed-radix number whose digits
/// are fields or disjoint sets. Whoever chooses the weights promises that no two positions share a rank.
class BitWeights {
 public:
  explicit BitWeights(std::span<const Word> weights) {
    for (const Word weight : weights) most_ += std::min(weight, ~most_);
    for (std::size_t word = 0; 64 * word < weights.size(); ++word) {
      const auto own = weights.subspan(64 * word, std::min<std::size_t>(64, weights.size() - (64 * word)));
      for (std::size_t shift = 0; shift < own.size(); shift += slices * slice_bits) add_run(word, shift, own);
    }
  }

  /// No rank is larger.
  Word most() const { return most_; }

  void rank(const Word* keys, std::size_t count, std::size_t words, Word* ranks) const {
    std::fill_n(ranks, count, 0);
    for (const Run& run : runs_) {
      const Word* word = keys + run.word;
      const std::size_t shift = run.shift;
      for (std::size_t i = 0; i < count; ++i) {
        Word bits = word[i * words] >> shift;
        Word sum = 0;
        for (const auto& sums : run.sums) {
          sum += sums[bits % sums.size()];
          bits >>= slice_bits;
        }
        ranks[i] += sum;
      }
    }
  }

 private:
  static constexpr std::size_t slices = 4;
  static constexpr std::size_t slice_bits = 9;

  /// Bits of one word, with the sum for each pattern of each slice of them.
  struct Run {
    std::size_t word;
    std::size_t shift;
    std::array<std::array<Word, std::size_t{1} << slice_bits>, slices> sums;
  };

  void add_run(std::size_t word, std::size_t shift, std::span<const Word> weights) {
    Run run{word, shift, {}};
    bool counts = false;
    for (std::size_t bit = 0; bit < slices * slice_bits; ++bit) {
      const Word weight = shift + bit < weights.size() ? weights[shift + bit] : 0;
      const std::size_t below = std::size_t{1} << (bit % slice_bits);
      auto& sums = run.sums[bit / slice_bits];
      for (std::size_t low = 0; low < below; ++low) sums[below + low] = sums[low] + weight;
      counts = counts || weight != 0;
    }
    if (counts) runs_.push_back(run);
  }

  std::vector<Run> runs_;
  Word most_ = 0;
};

/// The keys lie in buckets, side by side, and a key's id is its place. Where ranks are dense enough, a bucket is
/// 32 ranks with a bit for each, and a look-up reads no key. Otherwise a hash picks the bucket and keys are compared.
class StateIndex {
 public:
  static constexpr Id absent = std::numeric_limits<Id>::max();

  /// The keys must all differ.
  StateIndex(Meter& meter, std::size_t words, const Buffer<Word>& keys,
             std::optional<BitWeights> weights = std::nullopt)
      : words_(words), size_(keys.size() / words), weights_(std::move(weights)), keys_(meter), buckets_(meter) {
    if (size_ >= absent) throw Stopped(Limit::memory);
    Word last = 0;
    if (weights_) for_each_spot(meter, keys, [&](const Word* /*key*/, Word rank) { last = std::max(last, rank); });
    if (last / 32 > size_ + 4096) weights_.reset();
    buckets_ = Buffer<Bucket>(meter, (weights_ ? last / 32 : size_ / 2) + 2);
    keys_ = Buffer<Word>(meter, keys.size());
    fill(meter, keys);
  }

  std::size_t size() const { return size_; }
  bool is_ranked() const { return weights_.has_value(); }
  /// Keys lie side by side in the order of their ids.
  const Word* key(std::size_t id) const { return keys_.data() + (id * words_); }

  /// Sets each key's id, or `absent`. Each step is taken for many keys at once, so that their cache misses overlap.
  void locate(const Word* keys, std::size_t count, Id* ids) const {
    std::array<Word, batch> spots;
    for (std::size_t first = 0; first < count; first += batch) {
      const std::size_t some = std::min(batch, count - first);
      spot(keys + (first * words_), some, spots.data());
      if (weights_) {
        read_ranks(spots.data(), some, ids + first);
      } else {
        with_width(words_, [&](auto words) { search(keys + (first * words), spots.data(), some, ids + first, words); });
      }
    }
  }

  Id find(const Word* key) const {
    Id id = absent;
    locate(key, 1, &id);
    return id;
  }

 private:
  static constexpr std::size_t batch = 256;

  struct Bucket {
    Id first;
    std::uint32_t ranks;
  };

  /// Inline, where std::popcount would be a call on processors that are not known to have the instruction.
  static Id ones(std::uint32_t bits) {
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101) >> 24;
  }
  static std::uint32_t bit_of(Word rank) { return std::uint32_t{1} << (rank % 32); }

  /// A key's spot is its rank, or its bucket. The last bucket stays empty.
  void spot(const Word* keys, std::size_t count, Word* spots) const {
    if (weights_) {
      weights_->rank(keys, count, words_, spots);
      return;
    }
    with_width(words_, [&, buckets = buckets_.size() - 1](auto words) {
      for (std::size_t i = 0; i < count; ++i) spots[i] = scale_hash(hash_key(keys + (i * words), words), buckets);
    });
  }

  template <class Visit>
  void for_each_spot(Meter& meter, const Buffer<Word>& keys, const Visit& visit) const {
    std::array<Word, batch> spots;
    for (std::size_t first = 0; first < size_; first += batch) {
      const std::size_t some = std::min(batch, size_ - first);
      spot(&keys[first * words_], some, spots.data());
      for (std::size_t i = 0; i < some; ++i) visit(&keys[(first + i) * words_], spots[i]);
      meter.poll();
    }
  }

  /// A counting sort. Hashed buckets are filled from their ends.
  void fill(Meter& meter, const Buffer<Word>& keys) {
    for_each_spot(meter, keys, [&](const Word* /*key*/, Word at) {
      Bucket& bucket = buckets_[weights_ ? at / 32 : at];
      ++bucket.first;
      bucket.ranks |= bit_of(at);
    });
    Id total = 0;
    for (Bucket& bucket : buckets_) {
      total += bucket.first;
      bucket.first = weights_ ? total - bucket.first : total;
    }
    for_each_spot(meter, keys, [&](const Word* key, Word at) {
      copy_key(key, &keys_[(weights_ ? id_of_rank(at) : --buckets_[at].first) * words_], words_);
    });
  }

  const Bucket& bucket_of_rank(Word rank) const { return buckets_[std::min<Word>(rank / 32, buckets_.size() - 1)]; }

  Id id_of_rank(Word rank) const {
    const Bucket& bucket = bucket_of_rank(rank);
    return (bucket.ranks & bit_of(rank)) == 0 ? absent : bucket.first + ones(bucket.ranks & (bit_of(rank) - 1));
  }

  void read_ranks(const Word* ranks, std::size_t count, Id* ids) const {
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&bucket_of_rank(ranks[i]));
    for (std::size_t i = 0; i < count; ++i) ids[i] = id_of_rank(ranks[i]);
  }

  void search(const Word* keys, const Word* spots, std::size_t count, Id* ids, auto words) const {
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(&buckets_[spots[i]]);
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(key(buckets_[spots[i]].first));
    for (std::size_t i = 0; i < count; ++i) {
      const Id end = buckets_[spots[i] + 1].first;
      Id id = buckets_[spots[i]].first;
      while (id < end && !same_key(keys_.data() + (id * words), keys + (i * words), words)) ++id;
      ids[i] = id < end ? id : absent;
    }
  }

  std::size_t words_;
  std::size_t size_;
  std::optional<BitWeights> weights_;
  Buffer<Word> keys_;
  Buffer<Bucket> buckets_;
};

}  // namespace ramify::detail

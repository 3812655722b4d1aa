// Exact counts of any size, each held in one word.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <ramify/model/meter.hpp>
#include <string>
#include <utility>
#include <vector>

#include "support/big_number.hpp"

namespace ramify::analysis {

class BigCounts {
 public:
  /// Below 2^63, the number itself. Otherwise the rest of it names a big number, which it owns.
  using Count = std::uint64_t;

  explicit BigCounts(detail::Meter& meter) : meter_(meter) {}
  BigCounts(const BigCounts&) = delete;
  BigCounts& operator=(const BigCounts&) = delete;
  ~BigCounts() { meter_.refund(charged_); }

  void add(Count& total, Count more) {
    if ((total | more | (total + more)) < big) {
      total += more;
    } else {
      add_big(total, more);
    }
  }

  /// The count may not be used again.
  void release(Count count) {
    if (count >= big) spare_.push_back(count - big);
  }

  std::string decimal(Count count) const {
    return count < big ? std::to_string(count) : numbers_[count - big].get_str();
  }

 private:
  static constexpr Count big = Count{1} << 63;

  static std::size_t bytes_of(const mpz_class& number) {
    return sizeof(mp_limb_t) * static_cast<std::size_t>(number.get_mpz_t()->_mp_alloc);
  }

  void add_big(Count& total, Count more) {
    if (total < big && spare_.empty()) {
      charge(3 * sizeof(mpz_class));  // With the allocator's own share.
      spare_.push_back(numbers_.size());
      numbers_.emplace_back();
    }
    mpz_class& sum = numbers_[total < big ? spare_.back() : total - big];
    const std::size_t before = bytes_of(sum);
    if (total < big) {
      sum = big_number(std::exchange(total, big + spare_.back()));
      spare_.pop_back();
    }
    if (more < big) {
      sum += big_number(more);
    } else {
      sum += numbers_[more - big];
    }
    if (bytes_of(sum) > before) charge(bytes_of(sum) - before);
  }

  void charge(std::size_t bytes) {
    meter_.charge(bytes);
    charged_ += bytes;
  }

  detail::Meter& meter_;
  std::size_t charged_ = 0;
  std::deque<mpz_class> numbers_;
  std::vector<std::size_t> spare_;
};

}  // namespace ramify::analysis

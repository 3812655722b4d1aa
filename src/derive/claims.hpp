// Shares out subtrees among threads that all meet them in the same order.
#pragma once

#include <atomic>
#include <cstdint>

namespace ramify::derive {

class Claims {
 public:
  /// `claimed` is shared by the threads.
  explicit Claims(std::atomic<std::uint64_t>& claimed) : claimed_(claimed), mine_(claimed++) {}

  bool next_is_mine() {
    if (met_ > mine_) mine_ = claimed_++;
    return met_++ == mine_;
  }

 private:
  std::atomic<std::uint64_t>& claimed_;
  std::uint64_t mine_;
  std::uint64_t met_ = 0;
};

}  // namespace ramify::derive

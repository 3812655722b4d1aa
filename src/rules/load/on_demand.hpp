// The turn from the interpreter to native code, in mid-search, once the work has shown that it will pay.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "rules/load/compiler.hpp"

namespace ramify::rules {

/// Work is counted in steps of the interpreter, which makes some 30 million a second. For many threads.
class OnDemand {
 public:
  OnDemand(std::uint64_t worth_compiling, std::function<void*(Effort)> load)
      : worth_compiling_(worth_compiling), load_(std::move(load)) {}

  /// Null until it is loaded.
  void* code() const { return code_.load(std::memory_order_acquire); }

  void consider(std::uint64_t steps) {
    if (steps >= worth_looking) load(steps < worth_compiling_ ? Effort::cached_only : Effort::compile);
  }

  /// Makes each effort once.
  void load(Effort effort) {
    const std::scoped_lock lock(mutex_);
    if (code_ != nullptr || tried_ >= effort) return;
    code_ = load_(effort);
    tried_ = effort;
  }

 private:
  /// Looking in the cache takes a few milliseconds.
  static constexpr std::uint64_t worth_looking = 300'000;

  std::uint64_t worth_compiling_;
  std::function<void*(Effort)> load_;
  std::atomic<void*> code_ = nullptr;
  std::mutex mutex_;
  std::optional<Effort> tried_;
};

}  // namespace ramify::rules

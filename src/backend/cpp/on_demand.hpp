// The turn from the interpreter to native code, in mid-search, once the work has shown that it will pay.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "backend/cpp/compiler.hpp"

namespace ramify::rules {

/// Work is counted in steps of the interpreter, which makes some 30 million a second. For many threads.
class OnDemand {
 public:
  OnDemand(detail::Meter& meter, std::uint64_t worth_compiling, std::function<Compiled(Effort)> load)
      : meter_(meter), worth_compiling_(worth_compiling), load_(std::move(load)) {}

  /// Null until it is loaded.
  void* code() const { return code_.load(std::memory_order_acquire); }

  /// Waits for a compile of the usual length. While a longer one runs, the search goes on in the interpreter.
  void consider(std::uint64_t steps) {
    if (steps < worth_looking) return;
    const std::scoped_lock lock(mutex_);
    request(steps < worth_compiling_ ? Effort::cached_only : Effort::compile);
    if (requested_.is_done_within(std::chrono::seconds(1), meter_)) code_ = requested_.wait(meter_);
  }

  /// Waits for as long as it takes.
  void insist() {
    const std::scoped_lock lock(mutex_);
    request(Effort::compile);
    code_ = requested_.wait(meter_);
  }

 private:
  /// Looking in the cache takes a few milliseconds.
  static constexpr std::uint64_t worth_looking = 300'000;

  /// Makes each effort once.
  void request(Effort effort) {
    if (code_ != nullptr || tried_ >= effort) return;
    requested_ = load_(effort);
    tried_ = effort;
  }

  detail::Meter& meter_;
  std::uint64_t worth_compiling_;
  std::function<Compiled(Effort)> load_;
  std::atomic<void*> code_ = nullptr;
  std::mutex mutex_;  ///< Guards the rest.
  std::optional<Effort> tried_;
  Compiled requested_;
};

}  // namespace ramify::rules

// The turn from the VM to native code, in mid-search. All engines give the same keys, so the search does not notice.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>
#include <ramify/model/meter.hpp>

#include "backend/cpp/compiler.hpp"
#include "backend/kernel.hpp"
#include "rules/runtime/sweep_calls.hpp"

namespace ramify::backend {

/// What a search exports from below `struct Rules`: see backend/cpp/rules.hpp.
struct EntryPoint {
  const char* symbol;
  const char* source;
  bool uses_families;
};

/// For many threads.
class NativeCode {
 public:
  struct Loaded {
    void* symbol;  ///< It may throw `Trap`.
    rules::runtime::LevelData data;
    const Translation* translation;
    Compiled::Clock::time_point since;
  };

  NativeCode(Kernel& kernel, const EntryPoint& entry) : kernel_(kernel), entry_(entry) {}

  /// Null until there is any.
  const Loaded* get() const { return current_.load(std::memory_order_acquire); }
  /// Looks in the cache or starts a compile if the work so far has earned it, and takes what is ready. It never waits.
  /// The first code serves a class of levels. A long search then gets code for its own.
  void consider(const detail::Meter& meter);
  /// Waits for the first code, if a compiler can make it.
  void insist(detail::Meter& meter);
  /// Goes back to the VM, for when the kernel has been lowered anew.
  void drop();

 private:
  void request(const Translation& translation, Effort effort, const detail::Meter& meter);
  void take();

  Kernel& kernel_;
  const EntryPoint& entry_;
  std::atomic<const Loaded*> current_ = nullptr;
  std::mutex mutex_;  ///< Guards the rest.
  std::deque<Loaded> loaded_;
  const Translation* wanted_ = nullptr;
  std::optional<Effort> tried_;
  Compiled pending_;
};

}  // namespace ramify::backend

// Holds a running search to its budget, and shows how far it has come.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <ramify/model/machine.hpp>
#include <ramify/model/options.hpp>
#include <ramify/model/results.hpp>
#include <stdexcept>
#include <utility>

namespace ramify::detail {

enum class Limit : std::uint8_t { time, memory, depth, request };

/// Unwinds a search whose budget has run out.
class Stopped : public std::runtime_error {
 public:
  explicit Stopped(Limit limit) : std::runtime_error(describe(limit)), limit_(limit) {}
  Limit limit() const { return limit_; }

 private:
  static const char* describe(Limit limit) {
    if (limit == Limit::time) return "the time budget ran out";
    if (limit == Limit::memory) return "the memory budget ran out";
    return limit == Limit::depth ? "the depth limit was reached" : "interrupted";
  }

  Limit limit_;
};

#ifdef __EMSCRIPTEN__
class Meter;
/// A browser's search has no other thread to watch it, so it shows itself.
void show_progress(const Meter& meter);
#endif

/// Every member may be called from any thread.
class Meter {
 public:
  explicit Meter(Budget budget = {}) : budget_(std::move(budget)) {
    if (budget_.threads == 0) budget_.threads = machine_cores();
    if (budget_.memory == 0) budget_.memory = machine_memory() / 4 * 3;
  }

  const Budget& budget() const { return budget_; }
  unsigned threads() const { return budget_.threads; }
  std::uint64_t depth_limit() const { return budget_.depth.value_or(std::numeric_limits<std::uint64_t>::max()); }
  double seconds() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }

  /// Throws `Stopped` if the time is up or a stop was requested. It reads the clock: see `Ticker`.
  void poll() const {
#ifdef __EMSCRIPTEN__
    show_progress(*this);
#endif
    if (budget_.stop.stop_requested()) throw Stopped(Limit::request);
    if (budget_.time && seconds() > budget_.time->count()) throw Stopped(Limit::time);
  }

  /// Counts positions, and polls.
  void visit(std::uint64_t count) {
    positions_ += count;
    poll();
  }
  void tally(std::uint64_t count) noexcept { positions_ += count; }
  std::uint64_t positions() const { return positions_; }

  /// Reserves memory before it is allocated, or throws `Stopped`.
  void charge(std::size_t bytes) {
    std::size_t held = held_;
    do {
      if (bytes > budget_.memory - held) throw Stopped(Limit::memory);
    } while (!held_.compare_exchange_weak(held, held + bytes));
    for (std::size_t peak = peak_; peak < held + bytes && !peak_.compare_exchange_weak(peak, held + bytes);) {
    }
  }
  void refund(std::size_t bytes) noexcept { held_ -= bytes; }
  std::size_t held_bytes() const { return held_; }
  std::size_t free_bytes() const { return budget_.memory - held_; }
  std::size_t peak_bytes() const { return peak_; }

  /// For the progress line: a string literal such as "building tables", and the depth reached.
  void set_activity(const char* activity) { activity_ = activity; }
  const char* activity() const { return activity_; }
  void set_depth(std::uint64_t depth) { depth_.store(depth, std::memory_order_relaxed); }
  std::uint64_t depth() const { return depth_; }

 private:
  using Clock = std::chrono::steady_clock;

  Budget budget_;
  Clock::time_point started_ = Clock::now();
  std::atomic<std::size_t> held_ = 0;
  std::atomic<std::size_t> peak_ = 0;
  std::atomic<std::uint64_t> positions_ = 0;
  std::atomic<std::uint64_t> depth_ = 0;
  std::atomic<const char*> activity_ = "searching";
};

/// One thread's count of positions, passed to the meter every so often.
class Ticker {
 public:
  explicit Ticker(Meter& meter) : meter_(meter) {}
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker() { meter_.tally(count_); }

  void tick() {
    if (++count_ == 256) meter_.visit(std::exchange(count_, 0));
  }

 private:
  Meter& meter_;
  std::uint64_t count_ = 0;
};

/// A reason may go on to say what is known so far.
inline bool ran_out_of_memory(const Result& result) {
  return result.status == Status::stopped && result.reason.starts_with(Stopped(Limit::memory).what());
}

/// Runs `search`, which fills `result`. Turns a spent budget into `Status::stopped`, and adds the figures.
template <class Search>
void run_metered(Result& result, Meter& meter, Search&& search) {
  try {
    std::forward<Search>(search)();
  } catch (const Stopped& stopped) {
    result.status = Status::stopped;
    result.reason = stopped.what();
  } catch (const std::bad_alloc&) {
    result.status = Status::stopped;
    result.reason = Stopped(Limit::memory).what();
  }
  result.stats.positions = meter.positions();
  result.stats.seconds = meter.seconds();
  result.stats.peak_bytes = meter.peak_bytes();
}

}  // namespace ramify::detail

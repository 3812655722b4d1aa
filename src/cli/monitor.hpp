// Watches a running search from outside: Ctrl-C, and the progress line.
#pragma once

#include <condition_variable>
#include <mutex>
#include <ramify/model/meter.hpp>
#include <stop_token>
#include <thread>

namespace ramify::cli {

/// Stopped by SIGINT or SIGTERM while a `Monitor` exists. With none, those signals end the program at once.
std::stop_token interruption();

/// While it lives, signals stop the search, and a terminal shows the meter's progress on standard error.
class Monitor {
 public:
  explicit Monitor(const detail::Meter& meter);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

 private:
  void watch(const std::stop_token& done);

  const detail::Meter& meter_;
  std::jthread thread_;
};

/// Wipes the progress line and holds it back, so that other output is not mixed with it.
class ProgressPause {
 public:
  ProgressPause();

 private:
  std::unique_lock<std::mutex> lock_;
};

}  // namespace ramify::cli

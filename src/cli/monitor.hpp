// Watches a running search from outside: Ctrl-C, and the progress line.
#pragma once

#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

#include "api/instance.hpp"

namespace ramify::cli {

/// Stopped by SIGINT or SIGTERM while a `Monitor` exists. With none, those signals end the program at once.
std::stop_token interruption();

/// What the progress line shows.
api::Progress& progress();

/// While it lives, signals stop the search, and a terminal shows its progress on standard error.
class Monitor {
 public:
  Monitor();
  /// For work outside the API.
  explicit Monitor(const detail::Meter& meter);
  Monitor(const Monitor&) = delete;
  Monitor& operator=(const Monitor&) = delete;
  ~Monitor();

 private:
  std::optional<api::Watched> watched_;
  std::jthread thread_;
};

template <class Work>
auto watched(const Work& work) {
  const Monitor monitor;
  return work();
}

/// Wipes the progress line and holds it back, so that other output is not mixed with it.
class ProgressPause {
 public:
  ProgressPause();

 private:
  std::unique_lock<std::mutex> lock_;
};

}  // namespace ramify::cli

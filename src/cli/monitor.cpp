#include "cli/monitor.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "cli/process.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::atomic<int> monitors = 0;
std::atomic<int> signals = 0;
std::mutex terminal;
bool line_shown = false;  // Guarded by `terminal`.

std::stop_source& interruption_source() {
  static std::stop_source source;
  return source;
}

/// A search gets a few chances to stop by itself; a user who insists ends the program.
void on_signal(int number) {
  if (monitors > 0 && ++signals <= 3) return;
  end_by_signal(number);
}

std::string progress_line(const api::Progress::Reading& now) {
  return fmt::format("\r\033[K{}: depth {}, {}, {}, {:.0f} s", now.activity, now.depth,
                     counted(now.positions, "position"), byte_size(now.bytes), now.seconds);
}

void keep_watch(const std::stop_token& done) {
  const bool shows = isatty(STDERR_FILENO) != 0;
  std::mutex mutex;
  std::condition_variable_any timer;
  std::unique_lock asleep(mutex);
  for (int beat = 1;
       !timer.wait_for(asleep, done, std::chrono::milliseconds(25), [&] { return done.stop_requested(); }); ++beat) {
    // A signal handler may not do this itself.
    if (signals > 0) interruption_source().request_stop();
    if (!shows || beat < 20 || beat % 5 != 0) continue;
    const auto reading = progress().read();
    if (!reading) continue;
    const std::scoped_lock lock(terminal);
    std::fputs(progress_line(*reading).c_str(), stderr);
    line_shown = true;
  }
}

}  // namespace

std::stop_token interruption() { return interruption_source().get_token(); }

api::Progress& progress() {
  static api::Progress shown;
  return shown;
}

Monitor::Monitor(const detail::Meter& meter) : Monitor() { watched_.emplace(&progress(), meter); }

Monitor::Monitor() {
  if (monitors++ > 0) return;
  try {
    thread_ = std::jthread(keep_watch);
  } catch (const std::system_error&) {
    return;  // With no room for a thread the search goes unwatched, and a signal ends it at once.
  }
  std::signal(SIGINT, on_signal);
  std::signal(SIGTERM, on_signal);
}

Monitor::~Monitor() {
  thread_ = {};
  if (signals > 0) interruption_source().request_stop();
  --monitors;
  const ProgressPause wipe;
}

ProgressPause::ProgressPause() : lock_(terminal) {
  if (std::exchange(line_shown, false)) std::fputs("\r\033[K", stderr);
}

}  // namespace ramify::cli

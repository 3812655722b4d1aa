// One question from Python: its options, and the way back to its caller while the work goes on.
#pragma once

#include <chrono>
#include <future>
#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "api/arguments.hpp"
#include "casts.hpp"

namespace ramify::python {

class Call {
 public:
  static constexpr std::chrono::duration<double> between_reports = std::chrono::milliseconds(50);

  /// A flag is on if it is there. `watcher` gets the progress now and then, and ends the call by raising.
  Call(const std::map<std::string, std::string>& options, const std::vector<std::string>& known, nb::object watcher);

  const api::Arguments& arguments() const { return arguments_; }
  const api::Request& request() const { return request_; }

  /// With the GIL: lets Python handle its signals, and tells the watcher.
  void report() const;

  /// Does the work without the GIL. It has a thread of its own, since only the caller's can notice Ctrl-C.
  template <class Work>
  auto run(const Work& work) {
    const nb::gil_scoped_release released;
    auto outcome = std::async(std::launch::async, work);
    try {
      while (outcome.wait_for(between_reports) != std::future_status::ready) {
        const nb::gil_scoped_acquire held;
        report();
      }
    } catch (...) {
      stop_.request_stop();
      throw;
    }
    return outcome.get();
  }

 private:
  nb::object watcher_;
  std::stop_source stop_;
  api::Progress progress_;
  api::Arguments arguments_;
  api::Request request_;
};

/// With options named as Python names them: `alpha_beta` for --alpha-beta.
std::string in_python_terms(std::string_view message);

}  // namespace ramify::python

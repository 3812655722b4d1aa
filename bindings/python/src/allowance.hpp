// Holds Python functions to the budget, though one call of them may take any time and any memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <utility>

#include "api/instance.hpp"
#include "call.hpp"
#include "support/platform.hpp"

namespace ramify::python {

/// For the thread that holds the GIL.
class Allowance {
 public:
  /// The call must outlive it.
  Allowance(const Budget& budget, const Call& call)
      : call_(call), meter_(budget), watched_(call.request().progress, meter_) {}

  Meter& meter() { return meter_; }

  /// Throws `Stopped` once the budget is spent, and now and then reports to the caller.
  void poll() {
    if (--countdown_ > 0) return;
    const double now = meter_.seconds();
    // The clock takes as long as the quickest functions, so it is read less often for those.
    countdown_ = stride_ = now - last_poll_ < 1e-4 ? std::min(2 * stride_, 16) : 1;
    last_poll_ = now;
    if (is_timed_) meter_.poll();
    if (now < next_report_) return;
    next_report_ = now + Call::between_reports.count();
    call_.report();
    charge_growth();
  }

  /// Does work that reads out what a search has found, which is not to be lost when the time is up.
  template <class Work>
  auto untimed(const Work& work) {
    const auto restore = [was_timed = std::exchange(is_timed_, false)](Allowance* self) {
      self->is_timed_ = was_timed;
    };
    const std::unique_ptr<Allowance, decltype(restore)> guard(this, restore);
    return work();
  }

 private:
  /// Python's objects are not charged as they are made, so the growth of the process stands for them.
  void charge_growth() {
    const std::size_t resident = resident_bytes();
    if (!others_) others_ = resident - std::min(resident, meter_.held_bytes());
    const std::size_t known = *others_ + meter_.held_bytes();
    meter_.charge(std::max(resident, known) - known);
  }

  const Call& call_;
  Meter meter_;
  api::Watched watched_;
  int stride_ = 1;
  int countdown_ = 1;
  double last_poll_ = 0;
  double next_report_ = Call::between_reports.count();
  std::optional<std::size_t> others_;  ///< The bytes of the process that are not the search's.
  bool is_timed_ = true;
};

}  // namespace ramify::python

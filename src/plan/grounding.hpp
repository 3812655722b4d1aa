// Grounds a puzzle once the plain search has paid for it, so that a failure wastes about a twentieth of the work.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "derive/ground_task.hpp"
#include "plan/task.hpp"

namespace ramify {

class Grounding {
 public:
  /// With `Goals::wanted`, a puzzle whose goals cannot be listed is not grounded.
  Grounding(const Task& task, derive::Goals goals, bool has_progress, const Meter& meter);

  /// Tries again if these positions of the plain search pay for more than the last try had. True if it has just
  /// succeeded.
  bool advance(std::uint64_t positions);
  /// Null until then.
  const derive::GroundTask* found() const { return found_ ? &*found_ : nullptr; }
  /// For the user: why it is null.
  std::string failure() const;
  /// Whether these positions pay for so many steps.
  bool affords(std::uint64_t positions, std::uint64_t steps) const { return steps <= allowance(positions); }
  /// The positions that paid for it.
  std::uint64_t after() const { return after_; }
  /// Nothing came of it, so the pack's later levels get no steps on credit.
  void note_useless() const;

 private:
  std::uint64_t allowance(std::uint64_t positions) const;

  const Task& task_;
  derive::Goals goals_;
  const Meter& meter_;
  std::uint64_t most_;
  /// Steps that are lent after a few positions, many where the form of the rules makes a gain likely.
  std::uint64_t credit_;
  std::uint64_t credit_after_;
  std::uint64_t tried_ = 0;
  std::uint64_t after_ = 0;
  std::optional<derive::GroundTask> found_;
};

}  // namespace ramify

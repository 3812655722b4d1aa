// How much work an analysis may do. It is counted in steps, so that what is found never depends on the clock.
#pragma once

#include <cstdint>
#include <ramify/model/meter.hpp>
#include <stdexcept>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// The analysis does not apply to these rules, or would take too long. Nothing is wrong with them.
class TooHard : public std::runtime_error {
 public:
  TooHard() : std::runtime_error("the analysis gave up") {}
};

struct Allowance {
  std::uint64_t steps = 1'000'000;
  const detail::Meter* meter = nullptr;  ///< Polled, if the steps are many.
  std::uint64_t* spent = nullptr;        ///< Gains the steps taken: more than were allowed, if they ran out.

  /// Throws `TooHard` if they are not left.
  void spend(std::uint64_t more) {
    constexpr std::uint64_t between_polls = 65536;
    if (spent != nullptr) *spent += more;
    if (more > steps) throw TooHard();
    if (meter != nullptr && more > steps % between_polls) meter->poll();
    steps -= more;
  }
};

enum class Analysis : std::uint8_t { grounding, progress_proof, filling, reduction };

/// The levels of a pack share their rules' text, and an analysis that was wasted on one is likely to be on the next.
/// It can only cost speed to leave one out, so this process remembers.
bool was_wasted(Analysis analysis, const Model& model);
void note_wasted(Analysis analysis, const Model& model);

}  // namespace ramify::rules

// How much work an analysis may do. It is counted in steps, so that what is found never depends on the clock.
#pragma once

#include <cstdint>
#include <ramify/model/meter.hpp>

#include "rules/model/model.hpp"

namespace ramify::rules {

struct Allowance {
  std::uint64_t steps = 1'000'000;
  const detail::Meter* meter = nullptr;  ///< Polled, if the steps are many.
  std::uint64_t* spent = nullptr;        ///< Gains the steps taken: more than were allowed, if they ran out.
};

enum class Analysis : std::uint8_t { grounding, progress_proof };

/// The levels of a pack share their rules' text, and an analysis that was wasted on one is likely to be on the next.
/// It can only cost speed to leave one out, so this process remembers.
bool was_wasted(Analysis analysis, const Model& model);
void note_wasted(Analysis analysis, const Model& model);

}  // namespace ramify::rules

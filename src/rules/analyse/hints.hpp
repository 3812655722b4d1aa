// Looks for counterexamples to a model's hints.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "rules/program.hpp"

namespace ramify::rules {

enum class Testing : std::uint8_t {
  brief,     ///< A tenth of `quick`, for each further level of a pack.
  quick,     ///< A few milliseconds. Other faults are passed over: the search may never meet them.
  thorough,  ///< A few seconds, and any fault is reported.
};

struct Tested {
  std::size_t positions = 0;
  bool complete = false;  ///< They were all the positions in reach.
};

std::vector<std::string> hint_names(const Model& model);

/// Tests the positions nearest the start, and if there are more, seeded play. Throws `PositionError`.
Tested test_hints(const Program& program, const Key& start, Testing testing, const detail::Meter& meter);

/// The error for a position from which a search saw progress fail to rise.
PositionError blame_progress(const Program& program, const Key& position);

}  // namespace ramify::rules

// Range analysis: the values that an operation can give, from those of its operands.
#pragma once

#include <algorithm>
#include <cstdint>

#include "ir/opcode.hpp"
#include "rules/model/value.hpp"

namespace ramify::ir {

using rules::Range;

inline constexpr Range any_word{INT64_MIN, INT64_MAX};

inline Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }
inline bool within(Range inner, Range outer) { return outer.low <= inner.low && inner.high <= outer.high; }
/// Never empty: code that would have no values does not run.
inline Range intersect(Range a, Range b) {
  const Int low = std::max(a.low, b.low);
  return {low, std::max(low, std::min(a.high, b.high))};
}

/// For an arithmetic operation.
Range range_of(Opcode op, Range a, Range b, Range c);

}  // namespace ramify::ir

// The meaning of the operations that depend on their operands' values alone.
#pragma once

#include <span>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// Throws `Fault`, without a place, for an overflow, a division by zero, an index out of range and the like.
Value apply(const Model& model, const Expr& expr, std::span<const Value> args);
Int checked_add(Int a, Int b);

}  // namespace ramify::rules

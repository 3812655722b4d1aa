// The value of an expression: an exact fraction wherever there is one.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "expr/expression.hpp"

namespace ramify::expr {

struct Evaluation {
  std::string exact;    ///< `-7` or `22/7`. Empty if a power had no rational value.
  std::string decimal;  ///< To 15 significant digits.
};

/// Each variable's value, as an expression without variables.
using Bindings = std::map<std::string, Expression>;

/// None while a variable is unset. Throws `InputError` for a division by zero, an even root of a negative number,
/// or a value past the limit. `poll` is called often, and may throw.
std::optional<Evaluation> evaluate(
    const Expression& expression, const Bindings& bindings = {}, const std::function<void()>& poll = [] {});

}  // namespace ramify::expr

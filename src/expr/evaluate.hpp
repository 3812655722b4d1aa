// The value of an expression: an exact fraction wherever there is one.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "expr/expression.hpp"

namespace ramify::expr {

struct Evaluation {
  std::string exact;                   ///< `-7`, `22/7` or `true`. Empty if some step had no rational value.
  std::string decimal;                 ///< To 15 significant digits.
  std::vector<std::string> constants;  ///< The unset variables, such as `pi`, that took their usual values.
};

/// Each variable's value, as an expression that has a value by itself.
using Bindings = std::map<std::string, Expression>;

/// None while a variable is unset. Throws `InputError` for a step with no real value, such as a division by zero,
/// or a value past the limit. `poll` is called often, and may throw.
std::optional<Evaluation> evaluate(
    const Expression& expression, const Bindings& bindings = {}, const std::function<void()>& poll = [] {});

}  // namespace ramify::expr

// From tokens to a tree, in one given notation. Both throw `InputError` with the place and the cause.
#pragma once

#include <string_view>
#include <vector>

#include "expr/expression.hpp"

namespace ramify::expr {

Expression parse_infix(std::string_view text, const std::vector<Term>& tokens);
/// Prefix or postfix.
Expression parse_polish(std::string_view text, std::vector<Term> tokens, Notation notation);

}  // namespace ramify::expr

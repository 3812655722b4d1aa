// What a token may be: how each operator is written, how tightly it binds and how many operands it takes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::expr {

// clang-format off
enum class Kind : std::uint8_t {
  number, variable, truth,
  iff, implies, either, exclusive, both, negation,
  assign, equal, unequal, less, at_most, greater, at_least,
  add, subtract, multiply, divide, quotient, remainder, negate, power, factorial,
  sqrt, cbrt, abs, floor, ceil, round, exp, ln, log, log2, log10,
  sin, cos, tan, asin, acos, atan, sinh, cosh, tanh,
  min, max, gcd, lcm,
  open, close, comma,  // These occur only as tokens, and never in a tree.
};
// clang-format on

constexpr bool is_operand(Kind kind) { return kind <= Kind::truth; }
constexpr bool is_operator(Kind kind) { return !is_operand(kind) && kind < Kind::open; }
constexpr bool is_logic(Kind kind) { return kind >= Kind::iff && kind <= Kind::negation; }
constexpr bool is_comparison(Kind kind) { return kind >= Kind::assign && kind <= Kind::at_least; }
constexpr bool is_function(Kind kind) { return kind >= Kind::sqrt && kind <= Kind::lcm; }
/// Whether its value is true or false.
constexpr bool is_condition(Kind kind) { return kind == Kind::truth || is_logic(kind) || is_comparison(kind); }
constexpr bool groups_right(Kind kind) { return kind == Kind::power || kind == Kind::implies; }

std::size_t arity(Kind kind);
/// Higher binds tighter, and an operand or a function tightest.
int precedence(Kind kind);
/// An operator's usual spelling, with `neg` for a unary minus.
std::string_view sign_of(Kind kind);

/// The token with this spelling. Words are in lower case.
std::optional<Kind> kind_spelt(std::string_view spelling);
std::vector<std::string> function_names();

}  // namespace ramify::expr

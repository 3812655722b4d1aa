// Splits an expression's text into tokens.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "expr/expression.hpp"

namespace ramify::expr {

/// Text can be split in several ways.
struct Splitting {
  bool commas = false;           ///< A comma separates tokens, as a space does.
  bool signed_operands = false;  ///< In `3 -4 +`, the minus belongs to the 4. It comes out as `negate`, before the 4.
  bool single_letters = false;   ///< `ab` is two variables.
  bool single_digits = false;    ///< `12` is two numbers.
  bool single_signs = false;     ///< `**` is two products, and not a power.
  bool bars = false;             ///< `|x|` is an absolute value, and not two `or`s.
  bool words = true;             ///< `max` and `and` are operators, and not variables.
};

/// Throws `InputError` for a character that starts no token. A final `=` is dropped unless postfix needs it.
std::vector<Term> tokens_of(std::string_view text, const Splitting& splitting);

/// A number's text with any superscript digits made plain.
std::string plain_digits(std::string_view number);

/// Throws `InputError` naming the line and column of the byte at `at`, and showing the text around it.
[[noreturn]] void fail_at(std::string_view text, std::size_t at, const std::string& cause);

}  // namespace ramify::expr

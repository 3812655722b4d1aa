// Splits a rules file into tokens.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rules/model/source.hpp"

namespace ramify::rules {

struct Token {
  enum class Kind : std::uint8_t { name, number, string, symbol, newline, indent, dedent, end };

  Kind kind;
  std::string text;  ///< A string's is without its quotes and escapes.
  Place place;
};

/// `offset` is where `text` starts in the source. Throws `Fault`.
std::vector<Token> tokenize(std::string_view text, std::size_t offset = 0);

}  // namespace ramify::rules

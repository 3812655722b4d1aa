// What a notation learns from the syntax of a rules file, before any level is known.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/syntax/syntax.hpp"

namespace ramify::notation {

struct Vocabulary {
  Vocabulary() = default;
  explicit Vocabulary(const rules::Syntax& syntax);

  std::vector<std::string> parameters;
  std::vector<std::string> variables;
  /// The first parameter's default, if that parameter is the board's picture.
  std::optional<std::string> picture;
  /// Every character of a string that is not for display. A space is among them if it means something.
  std::string symbols;
  bool takes_any_symbol = false;  ///< The rules ask which symbols the picture has.
};

}  // namespace ramify::notation

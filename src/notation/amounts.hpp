// Positions that are a list of amounts.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/notation.hpp"

namespace ramify::notation {

/// Amounts such as `1,3,5`, `(1, 3, 5)`, `1 3 5`, `1;3;5` or `1-3-5`, each at least `least`.
/// `what` names one of them in an error: "pile".
std::vector<rules::Int> read_amounts(std::string_view text, std::string_view what, rules::Int least);

/// `(1,3,5)`
std::string write_amounts(const rules::Value& amounts);
rules::Value value_of(const std::vector<rules::Int>& amounts);

/// Sets a parameter from POSITION or, failing that, from `--set`, through `read_amounts`.
void set_amounts(const std::string& parameter, PositionText position, rules::Settings& settings, std::string_view what,
                 rules::Int least);

}  // namespace ramify::notation

// A position's moves as a player sees them: each with its outcomes, and what it is worth.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chance/worth.hpp"
#include "rules/program.hpp"

namespace ramify::chance {

struct Choice {
  std::string label;
  std::vector<rules::LegalMove> outcomes;  ///< A move that does not roll has one.
};

std::vector<Choice> choices_at(const rules::Program& program, const rules::Key& position);
mpq_class probability_of(const detail::Odds& odds);

/// A solver or a table.
using Oracle = std::function<Worth(const rules::Key&)>;

struct Rating {
  Side side;
  Worth worth;
  std::vector<Choice> choices;  ///< None at the end of play.
  std::vector<Worth> worths;    ///< Of each.
  std::optional<std::size_t> best;
};

Rating rate(const rules::Program& program, const rules::Key& position, const Oracle& oracle);

/// To nine places at most, which is what the tolerance vouches for; or in six digits, if it is tiny.
std::string decimal_text(double number);
/// "a chance of 0.5 to win, and an expected score of 0".
std::string prospect_text(double probability, std::optional<double> expected, bool game);

}  // namespace ramify::chance

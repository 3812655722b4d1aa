#include "chance/rating.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "chance/solver.hpp"
#include "support/big_number.hpp"

namespace ramify::chance {

std::vector<Choice> choices_at(const rules::Program& program, const Key& position) {
  std::vector<Choice> choices;
  for (rules::LegalMove& move : program.moves(position)) {
    const std::size_t suffix = move.outcome.empty() ? 0 : move.outcome.size() + 1;
    if (move.odds.first) choices.push_back({move.label.substr(0, move.label.size() - suffix), {}});
    choices.back().outcomes.push_back(std::move(move));
  }
  return choices;
}

mpq_class probability_of(const detail::Odds& odds) {
  return mpq_class(big_number(odds.weight)) / big_number(odds.total);
}

Rating rate(const rules::Program& program, const Key& position, const Oracle& oracle) {
  Rating rating{side_of(program, position), oracle(position), {}, {}, {}};
  if (!program.is_goal(position)) rating.choices = choices_at(program, position);
  if (rating.choices.empty()) return rating;
  std::vector<bool> advances;
  for (const Choice& choice : rating.choices) {
    std::vector<Arc> arcs;
    arcs.reserve(choice.outcomes.size());
    for (const rules::LegalMove& outcome : choice.outcomes)
      arcs.push_back({oracle(outcome.next), outcome.odds, program.is_game() ? 0 : outcome.cost});
    rating.worths.push_back(worth_of_move(arcs, rating.side));
    advances.push_back(std::ranges::any_of(arcs, [&](const Arc& arc) { return arc.worth.order < rating.worth.order; }));
  }
  const Worth best = best_of(rating.worths, rating.side);
  for (const bool any : {!must_advance(rating.worth, rating.side), true}) {
    for (std::size_t i = 0; i < advances.size() && !rating.best; ++i) {
      if ((any || advances[i]) && is_as_good(rating.worths[i], best, rating.side)) rating.best = i;
    }
  }
  return rating;
}

std::string decimal_text(double number) {
  if (number > 1e-11 && number < 1e-4) return fmt::format("{:.6g}", number);
  std::string text = fmt::format("{:.9f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string prospect_text(double probability, std::optional<double> expected, bool game) {
  std::string chance = decimal_text(probability);
  if (game)
    return fmt::format("a chance of {} to win, and an expected score of {}", chance,
                       decimal_text(expected.value_or(0)));
  if (expected) return "the goal for certain, at an expected cost of " + decimal_text(*expected);
  if (probability == 0) return "no chance of the goal";
  if (chance == "0" || chance == "1") chance = fmt::format("{}", probability);
  return fmt::format("a chance of {} to reach the goal", chance);
}

}  // namespace ramify::chance

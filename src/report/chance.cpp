#include "report/chance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/instance.hpp"
#include "chance/census.hpp"
#include "chance/rating.hpp"
#include "support/text.hpp"

namespace ramify::report {

std::string prospects_text(const api::Answer& answer) {
  if (!answer.moves || answer.moves->empty()) return "";
  std::size_t width = 0;
  for (const api::MoveValue& rated : *answer.moves) width = std::max(width, columns_of(rated.move));
  std::string text = "With each move, and best play after it:\n";
  for (const auto& [move, value, prospect] : *answer.moves) {
    text += fmt::format("  {}{}  {}\n", move, std::string(width - columns_of(move), ' '),
                        chance::prospect_text(prospect.probability, prospect.expected, answer.problem.is_game()));
  }
  return text + '\n';
}

std::string verdict_text(const api::Answer& answer) {
  if (answer.status == Status::stopped || !answer.prospect) return "";
  if (answer.status == Status::unsolvable) return "Unsolvable: " + answer.reason + ".\n";
  const api::Instance& problem = answer.problem.instance();
  const bool game = problem.program->is_game();
  const api::Prospect& prospect = *answer.prospect;
  const std::string mover = game ? player_name(problem.program->mover(problem.start)) + ' ' : "";
  std::string text = fmt::format("{} {}{}.\n", answer.best ? "Best play gives" : "Play is over, which gives", mover,
                                 chance::prospect_text(prospect.probability, prospect.expected, game));
  if (answer.exact && answer.best) {
    const auto& [probability, expected] = *answer.exact;
    text +=
        fmt::format("Exactly: a chance of {}{}.\n", probability, expected ? ", and " + *expected + " expected" : "");
  } else if (prospect.tolerance > 0) {
    text += fmt::format("The error is proved to be under {:.1e}.\n", 1.1 * prospect.tolerance);
  }
  return answer.best ? text + fmt::format("Best move: {}\n", *answer.best) : text;
}

std::string census_text(const chance::Census& census, bool game) {
  const std::string loops = census.finite ? "No position can come round again." : "Positions can come round again.";
  if (game) {
    return fmt::format("The player to move is ahead in {}, even in {} and behind in {}. {}\n",
                       counted(census.good, "position"), with_commas(census.between), with_commas(census.bad), loops);
  }
  const std::string hardest =
      census.hardest ? fmt::format(" The greatest expected cost is {}.", chance::decimal_text(*census.hardest)) : "";
  return fmt::format("The goal is certain from {}, uncertain from {} and out of reach from {}.{} {}\n",
                     counted(census.good, "position"), with_commas(census.between), with_commas(census.bad), hardest,
                     loops);
}

std::string chance_text(const api::Analysis& analysis) {
  if (!analysis.census) return "";
  return census_text(*analysis.census, analysis.problem.is_game()) + '\n' + prospects_text(*analysis.start) +
         verdict_text(*analysis.start);
}

}  // namespace ramify::report

#include "cli/prospects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "chance/census.hpp"
#include "chance/rating.hpp"
#include "cli/board.hpp"
#include "support/text.hpp"

namespace ramify::cli {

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

void word_prospect(const api::Answer& answer, Report& report) {
  report.show = [&answer] {
    print_bytes(heading_text(answer.problem) + '\n');
    print(prospects_text(answer));
  };
  if (answer.status == Status::stopped || !answer.prospect) return;
  if (answer.status == Status::unsolvable) {
    report.summary = "unsolvable: " + answer.reason;
    report.text = "Unsolvable: " + answer.reason + ".\n";
    return;
  }
  const api::Instance& problem = answer.problem.instance();
  const bool game = problem.program->is_game();
  const api::Prospect& prospect = *answer.prospect;
  const std::string outlook = chance::prospect_text(prospect.probability, prospect.expected, game);
  const std::string mover = game ? player_name(problem.program->mover(problem.start)) + ' ' : "";
  report.summary = answer.best ? fmt::format("{}; best move: {}", outlook, *answer.best) : outlook;
  report.text =
      fmt::format("{} {}{}.\n", answer.best ? "Best play gives" : "Play is over, which gives", mover, outlook);
  if (answer.exact && answer.best) {
    const auto& [probability, expected] = *answer.exact;
    report.text +=
        fmt::format("Exactly: a chance of {}{}.\n", probability, expected ? ", and " + *expected + " expected" : "");
  } else if (prospect.tolerance > 0) {
    report.text += fmt::format("The error is proved to be under {:.1e}.\n", 1.1 * prospect.tolerance);
  }
  if (answer.best) report.text += fmt::format("Best move: {}\n", *answer.best);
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

std::string outcomes_text(const Json& moves) {
  std::string text;
  for (std::size_t i = 0; i < moves["moves"].size(); ++i) {
    const auto label = moves["moves"][i].get<std::string>();
    text += "  " + label + '\n';
    for (const Json& outcome : moves["outcomes"][i]) {
      const auto rolled = outcome["label"].get<std::string>().substr(label.size());
      if (!rolled.empty()) text += fmt::format("   {} ({})\n", rolled, outcome["fraction"].get<std::string>());
    }
  }
  return text;
}

}  // namespace ramify::cli

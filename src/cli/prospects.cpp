#include "cli/prospects.hpp"

#include <fmt/format.h>

#include "chance/rating.hpp"
#include "cli/board.hpp"
#include "report/chance.hpp"
#include "support/text.hpp"

namespace ramify::cli {

void word_prospect(const api::Answer& answer, Report& report) {
  report.show = [&answer] {
    print_bytes(heading_text(answer.problem) + '\n');
    print(report::prospects_text(answer));
  };
  if (answer.status == Status::stopped || !answer.prospect) return;
  report.text = report::verdict_text(answer);
  if (answer.status == Status::unsolvable) {
    report.summary = "unsolvable: " + answer.reason;
    return;
  }
  const std::string outlook =
      chance::prospect_text(answer.prospect->probability, answer.prospect->expected, answer.problem.is_game());
  report.summary = answer.best ? fmt::format("{}; best move: {}", outlook, *answer.best) : outlook;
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

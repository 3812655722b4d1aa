#include "cli/answers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "cli/board.hpp"
#include "cli/prospects.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::string solved_summary(const api::Play& play, bool optimal) {
  if (play.empty()) return "0 moves: the start is a goal";
  const std::string moves = counted(play.size(), "move");
  bool unit = true;
  for (std::size_t i = 0; unit && i < play.size(); ++i) unit = play[i].cost == 1;
  if (unit) return moves + (optimal ? ", proved shortest" : ", not proved shortest");
  return fmt::format("{} at a cost of {}, {}proved cheapest", moves,
                     with_commas(static_cast<std::uint64_t>(play.cost())), optimal ? "" : "not ");
}

void word_solution(const api::Answer& answer, const api::Request& request, Report& report) {
  if (answer.status == Status::solved) {
    report.summary = solved_summary(*answer.play, answer.optimal);
    if (answer.transcript) report.text = fmt::format("{}: {}\n", answer.transcript->first, answer.transcript->second);
    if (answer.unique) report.summary += *answer.unique ? ", and unique" : ", but not unique";
    report.text += "Solved in " + report.summary + ".\n";
    if (answer.second) {
      std::vector<std::string> labels;
      labels.reserve(answer.second->size());
      for (std::size_t i = 0; i < answer.second->size(); ++i) labels.push_back((*answer.second)[i].label);
      report.text += "Another: " + join(labels, ", ") + ".\n";
    }
  } else if (answer.status == Status::unsolvable) {
    report.summary = "unsolvable: " + answer.reason;
    report.text = "Unsolvable: " + answer.reason + ".\n";
  } else {
    if (answer.at_least > 0)
      report.text += fmt::format("If there is a solution, it costs at least {}.\n", answer.at_least);
    if (!request.any && request.algorithm == Algorithm::automatic && answer.stats.algorithm == Algorithm::bfs) {
      report.text += "--any takes the first solution found, which may be far quicker.\n";
    }
  }
}

/// For the player to move at the start: "A wins in 4 plies".
std::string value_text(const api::Answer& answer, const Value& value) {
  if (value.score == 0) return "a draw";
  const api::Instance& problem = answer.problem.instance();
  const std::string wins = winner_name(value.score, problem.program->mover(problem.start)) + " wins";
  if (problem.program->is_scored()) return fmt::format("{} by {}", wins, value.score > 0 ? value.score : -value.score);
  return answer.has_distances ? fmt::format("{} in {}", wins, counted(value.plies, "ply", "plies")) : wins;
}

void word_verdict(const api::Answer& answer, Report& report) {
  if (answer.status != Status::solved) return;
  const api::Instance& problem = answer.problem.instance();
  const int mover = problem.program->mover(problem.start);
  const Score score = answer.value.score;
  const std::string value = value_text(answer, answer.value);
  if (answer.best) {
    report.summary = fmt::format("{}; best move: {}", value, *answer.best);
    report.text = fmt::format("{} is to move. With perfect play{} {}.\nBest move: {}\n", player_name(mover),
                              score == 0 ? " it is" : ",", value, *answer.best);
  } else {
    report.summary = problem.program->is_scored() || score == 0 ? value : winner_name(score, mover) + " has won";
    report.text = fmt::format("The game is over: {}.\n", report.summary);
  }
  if (const auto& proof = answer.proof) {
    report.text += fmt::format("Wrote the proof to {}: {}, {}.\n", proof->file, counted(proof->positions, "position"),
                               byte_size(proof->bytes));
  }
}

void print_values(const api::Answer& answer) {
  std::size_t width = 0;
  for (const api::MoveValue& rated : *answer.moves) width = std::max(width, columns_of(rated.move));
  print("\nAfter each move, and counting it:\n");
  for (const api::MoveValue& rated : *answer.moves) {
    const std::string padding(width - columns_of(rated.move), ' ');
    print(fmt::format("  {}{}  {}\n", rated.move, padding, value_text(answer, rated.value)));
  }
}

void print_moves(const api::Answer& answer) {
  const api::Problem& problem = answer.problem;
  print_bytes(heading_text(problem));
  if (answer.moves && !answer.moves->empty()) print_values(answer);
  if (answer.play && !answer.play->empty()) {
    print(problem.is_game() ? "\nBest play:\n" : "\n");
    print_play(problem, *answer.play);
    if (problem.is_game() && !problem.instance().program->outcome(answer.play->position(answer.play->size())).over)
      print("This position has been met before, so play goes round for ever.\n");
  }
  print("\n");
}

}  // namespace

Report report_answer(api::Answer answer, const api::Request& request) {
  const auto kept = std::make_shared<const api::Answer>(std::move(answer));
  Report report = report_of(*kept, api::record_of(*kept));
  if (kept->problem.instance().program->has_chance()) {
    word_prospect(*kept, report);
    report.text += effort_text(*kept);
    report.show = [kept, show = report.show] { show(); };
    return report;
  }
  kept->problem.is_game() ? word_verdict(*kept, report) : word_solution(*kept, request, report);
  report.text += effort_text(*kept);
  report.show = [kept] { print_moves(*kept); };
  return report;
}

}  // namespace ramify::cli

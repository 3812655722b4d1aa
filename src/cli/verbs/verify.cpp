#include <fmt/core.h>

#include <algorithm>

#include "cli/answers.hpp"
#include "cli/faults.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// The positions between the arrows, or without arrows one a line.
std::vector<std::string> positions_in(std::string text) {
  for (const std::string_view arrow : {"->", "=>", "→"}) {
    for (std::size_t at = text.find(arrow); at != std::string::npos; at = text.find(arrow, at))
      text.replace(at, arrow.size(), ">");
  }
  std::vector<std::string> positions;
  for (const std::string_view piece : split(text, text.find('>') == std::string::npos ? "\n" : ">")) {
    if (!trim(piece).empty()) positions.emplace_back(trim(piece));
  }
  if (positions.empty()) throw InputError("--positions needs at least the start");
  return positions;
}

/// Without a POSITION, the play may start wherever its first position says.
Problem load_start(const Arguments& arguments, const std::string& first) {
  Problem problem = load_problem(arguments);
  const auto starts_there = [&] { return problem.notation->names(*problem.program, problem.start, first); };
  if (starts_there()) return problem;
  const std::string mismatch =
      fmt::format("position 1, {}, is not the start, {}", quote(first), problem.write(problem.start));
  if (arguments.has("POSITION")) throw InputError(mismatch);
  try {
    problem = Loader(arguments).load(first);
  } catch (const InputError&) {
    throw InputError(mismatch);
  }
  if (!starts_there()) throw InputError(mismatch);
  return problem;
}

Play play_through(const Problem& problem, const std::vector<std::string>& positions) {
  const rules::Program& program = *problem.program;
  Play play;
  for (std::size_t i = 1; i < positions.size(); ++i) {
    const std::vector<rules::LegalMove> legal = program.moves(play.empty() ? problem.start : play.back().next);
    const auto move = std::ranges::find_if(legal, [&](const rules::LegalMove& candidate) {
      return problem.notation->names(program, candidate.next, positions[i]);
    });
    if (move == legal.end()) {
      throw InputError(
          fmt::format("move {} is not legal: {} from {} to {}", i,
                      legal.empty() && program.is_game() ? "the game is over, so nothing leads" : "no move leads",
                      quote(positions[i - 1]), quote(positions[i])));
    }
    play.push_back(*move);
  }
  return play;
}

Report evaluate(const Problem& problem, const Play& play, bool json) {
  const rules::Program& program = *problem.program;
  const Key& end = play.empty() ? problem.start : play.back().next;
  const Outcome outcome = program.outcome(end);
  const bool complete = outcome.over || program.is_goal(end);
  const std::string winner = winner_name(outcome.score, program.mover(end));
  Report report;
  report.json.update({{"valid", true},
                      {"complete", complete},
                      {"length", play.size()},
                      {"positions", play.size() + 1},
                      {"winner", outcome.over ? Json(winner) : Json()}});
  std::string verdict = complete ? "it reaches the goal" : "it does not end on a goal";
  if (!program.is_game()) {
    report.json["cost"] = cost_of(play);
  } else if (!complete) {
    verdict = player_name(program.mover(end)) + " is to move";
  } else {
    verdict = outcome.score == 0 ? "it is a draw" : winner + " has won";
  }
  if (json) return report;
  report.text = fmt::format("{}\n{}A valid play of {} ({}), {}complete: {}.\n", problem.heading(),
                            play.empty() ? "" : play_text(problem, play) + '\n', counted(play.size(), "move"),
                            counted(play.size() + 1, "position"), complete ? "and " : "but not ", verdict);
  return report;
}

Report verify_play(const Arguments& arguments) {
  const auto moves = arguments.text("--moves");
  const auto listed = arguments.text("--positions");
  if (moves.has_value() == listed.has_value()) throw InputError("verify needs either --moves or --positions");
  const std::vector<std::string> positions = listed ? positions_in(text_or_file(*listed)) : std::vector<std::string>{};
  const Problem problem = listed ? load_start(arguments, positions[0]) : load_problem(arguments);
  const rules::Program& program = *problem.program;
  Report report;
  explaining_faults(problem, [&] {
    const Play play = listed ? play_through(problem, positions)
                             : read_moves(program, problem.start,
                                          problem.notation->labels(program, problem.start, text_or_file(*moves)));
    report = evaluate(problem, play, arguments.json());
  });
  return report;
}

}  // namespace

Verb verify_verb() {
  return {.name = "verify",
          .summary = "Replay a sequence: is it valid, is it complete, and who won?",
          .examples = {"ramify verify toothpicks 6 --moves \"1 3 1 1\"",
                       "ramify verify nim --positions \"(1,3,5,7) > (1,1,3,5)\""},
          .options = model_options() + std::vector<Option>{{"--moves", "MOVES", "The moves' labels, or @FILE"},
                                                           {"--positions", "TEXT",
                                                            "The positions, the start first, with > between them"}},
          .run = [](const Arguments& arguments) { return print_verdict(verify_play, "valid", arguments); }};
}

}  // namespace ramify::cli

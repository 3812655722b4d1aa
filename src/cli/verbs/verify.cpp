#include <fmt/format.h>

#include "cli/board.hpp"
#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/report.hpp"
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
api::Problem load_start(const Arguments& arguments, const std::string& first) {
  const api::Rules rules = load_rules(arguments);
  const auto starts_there = [&](const api::Problem& problem) {
    return problem.instance().notation->names(*problem.instance().program, problem.start(), first);
  };
  api::Problem given = bind_problem(rules, arguments);
  if (arguments.has("POSITION") || starts_there(given)) return given;
  try {
    const api::Problem other = rules.bind(first, {}, text_or_file(arguments.text("--after").value_or("")));
    return starts_there(other) ? other : given;
  } catch (const InputError&) {
    return given;
  }
}

std::string ending_text(const api::Verified& verified) {
  if (!verified.problem.is_game()) return verified.complete ? "it reaches the goal" : "it does not end on a goal";
  if (verified.winner) return verified.winner == "draw" ? "it is a draw" : *verified.winner + " has won";
  const api::Position end = verified.play.position(verified.play.size());
  return player_name(verified.problem.instance().program->mover(end)) + " is to move";
}

Report verify_proof(const Arguments& arguments) {
  if (arguments.has("--moves") || arguments.has("--positions"))
    throw InputError("--proof does not go with --moves or --positions");
  // A false hint is no fault in a proof, so none is even tested.
  Arguments unhinted = arguments;
  unhinted.set("--no-hints", {""});
  const api::Request request = read_options(arguments);
  const api::Problem problem = load_problem(unhinted);
  const api::ProofInfo info = watched([&] { return api::verify_proof(problem, *request.proof, request); });
  Report report = report_of(info, api::record_of(info));
  report.show = [problem] { print_bytes(heading_text(problem) + '\n'); };
  if (info.status != Status::solved) return report;
  const rules::Program& program = *problem.instance().program;
  const auto [score, plies] = info.value;
  const std::string how =
      program.is_scored() ? fmt::format("by {}", std::abs(score)) : "within " + counted(plies, "ply", "plies");
  report.text =
      fmt::format("A valid proof, over {}: {}.\n", counted(info.proof.positions, "position"),
                  score == 0 ? "it is a draw" : winner_name(score, program.mover(problem.start())) + " wins " + how);
  return report;
}

Report verify_play(const Arguments& arguments) {
  if (arguments.has("--proof")) return verify_proof(arguments);
  const auto moves = arguments.text("--moves");
  const auto listed = arguments.text("--positions");
  if (moves.has_value() == listed.has_value())
    throw InputError("verify needs either --moves or --positions, or else --proof");
  read_options(arguments);  // A bad budget is refused, though a replay is too short to need one.
  const std::vector<std::string> positions = listed ? positions_in(text_or_file(*listed)) : std::vector<std::string>{};
  const api::Verified verified = listed ? api::verify(load_start(arguments, positions[0]), positions)
                                        : api::verify(load_problem(arguments), text_or_file(*moves));
  const std::size_t length = verified.play.size();
  Report report = report_of(api::record_of(verified));
  report.show = [verified] {
    print_bytes(heading_text(verified.problem) + '\n');
    print_play(verified.problem, verified.play);
  };
  report.text =
      fmt::format("{}A valid play of {} ({}), {}complete: {}.\n", length == 0 ? "" : "\n", counted(length, "move"),
                  counted(length + 1, "position"), verified.complete ? "and " : "but not ", ending_text(verified));
  return report;
}

}  // namespace

Verb verify_verb() {
  return {.name = "verify",
          .summary = "Replay a sequence: is it valid, is it complete, and who won? Or check a proof",
          .examples = {"ramify verify toothpicks 6 --moves \"1 3 1 1\"",
                       "ramify verify nim --positions \"(1,3,5,7) > (1,1,3,5)\""},
          .options = model_options() +
                     std::vector<Option>{{"--moves", "MOVES", "The moves' labels, or @FILE"},
                                         {"--positions", "TEXT", "The positions, the start first, with > between them"},
                                         {"--proof", "FILE", "A game's proof, as `solve --proof` wrote it"}} +
                     resource_options(),
          .run = [](const Arguments& arguments) { return print_verdict(verify_play, "valid", arguments); }};
}

}  // namespace ramify::cli

#include "cli/answers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "support/text.hpp"

namespace ramify::cli {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t page_width = 80;

/// Colour codes take no room.
std::size_t shown_width(std::string_view line) {
  std::size_t width = width_of(line);
  for (std::size_t at = line.find('\033'); at != std::string_view::npos; at = line.find('\033', at + 1)) {
    width -= std::min(line.find('m', at), line.size() - 1) + 1 - at;
  }
  return width;
}

std::string padded(const std::string& line, std::size_t width) {
  return line + std::string(width - shown_width(line), ' ');
}

std::string side_by_side(const std::vector<Lines>& blocks) {
  std::size_t width = 0;
  std::size_t height = 0;
  for (const Lines& block : blocks) {
    height = std::max(height, block.size());
    for (const std::string& line : block) width = std::max(width, shown_width(line) + 4);
  }
  const std::size_t across = std::max<std::size_t>(1, (page_width + 2) / width);
  std::string text;
  for (std::size_t first = 0; first < blocks.size(); first += across) {
    if (first > 0) text += '\n';
    for (std::size_t row = 0; row < height; ++row) {
      std::string line = "  ";
      for (std::size_t i = first; i < std::min(blocks.size(), first + across); ++i) {
        line += padded(row < blocks[i].size() ? blocks[i][row] : "", width);
      }
      text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return text;
}

std::string solved_summary(const Play& play, Cost cost, bool optimal) {
  if (play.empty()) return "0 moves: the start is a goal";
  const std::string moves = counted(play.size(), "move");
  const bool unit = std::ranges::all_of(play, [](const rules::LegalMove& move) { return move.cost == 1; });
  if (unit) return moves + (optimal ? ", proved shortest" : ", not proved shortest");
  return fmt::format("{} at a cost of {}, {}proved cheapest", moves, with_commas(static_cast<std::uint64_t>(cost)),
                     optimal ? "" : "not ");
}

const char* value_name(Score score) {
  if (score == 0) return "draw";
  return score > 0 ? "win" : "loss";
}

void add_value(Json& json, const Value& value, const GameAnswer& answer, bool scored) {
  json["value"] = value_name(value.score);
  json["plies"] = answer.has_distances && !scored && value.score != 0 ? Json(value.plies) : Json();
  json["score"] = scored ? Json(value.score) : Json();
}

/// For the player `mover`: "A wins in 4 plies".
std::string value_text(int mover, const Value& value, const GameAnswer& answer, bool scored) {
  if (value.score == 0) return "a draw";
  const std::string wins = winner_name(value.score, mover) + " wins";
  if (scored) return fmt::format("{} by {}", wins, value.score > 0 ? value.score : -value.score);
  return answer.has_distances ? fmt::format("{} in {}", wins, counted(value.plies, "ply", "plies")) : wins;
}

std::string game_details(const Problem& problem, const GameAnswer& answer) {
  const rules::Program& program = *problem.program;
  std::string text;
  std::size_t width = 0;
  for (const ValuedLabel& rated : answer.moves) width = std::max(width, shown_width(rated.move));
  if (!answer.moves.empty()) text += "\nAfter each move, and counting it:\n";
  for (const ValuedLabel& rated : answer.moves) {
    text += fmt::format("  {}  {}\n", padded(rated.move, width),
                        value_text(program.mover(problem.start), rated.value, answer, program.is_scored()));
  }
  if (!answer.line.empty()) {
    text += "\nBest play:\n" + play_text(problem, answer.line);
    if (!program.outcome(answer.line.back().next).over)
      text += "This position has been met before, so play goes round for ever.\n";
  }
  return text;
}

}  // namespace

std::string play_text(const Problem& problem, const Play& play) {
  const rules::Program& program = *problem.program;
  const bool colour = use_colour();
  std::vector<Lines> blocks;
  std::size_t width = 0;
  bool one_line = true;
  for (std::size_t i = 0; i < play.size(); ++i) {
    std::string caption = fmt::format("{}. ", i + 1);
    if (program.is_game()) caption += player_name(program.mover(i == 0 ? problem.start : play[i - 1].next)) + ": ";
    caption += play[i].label + (play[i].cost == 1 ? "" : fmt::format(" (cost {})", play[i].cost));
    Lines block = problem.notation->draw(program, play[i].next, colour);
    one_line = one_line && block.size() == 1;
    width = std::max(width, shown_width(caption) + std::to_string(play.size()).size() - std::to_string(i + 1).size());
    block.insert(block.begin(), std::move(caption));
    blocks.push_back(std::move(block));
  }
  if (!one_line) return side_by_side(blocks);
  std::string text;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::string indent(std::to_string(play.size()).size() - std::to_string(i + 1).size(), ' ');
    text += fmt::format("  {}   {}\n", padded(indent + blocks[i][0], width), blocks[i][1]);
  }
  return text;
}

Report report_puzzle(const Problem& problem, const PuzzleAnswer& answer, bool json) {
  const rules::Program& program = *problem.program;
  Report report = report_of(answer);
  for (const char* field : {"moves", "length", "cost"}) report.json[field] = nullptr;
  report.json["optimal"] = answer.optimal;
  std::string body;
  if (answer.status == Status::solved) {
    if (answer.path.empty() || answer.path.front() != problem.start || !program.is_goal(answer.path.back())) {
      throw std::logic_error("a fault in Ramify: its solution does not lead from the start to a goal");
    }
    const Play play = moves_along(program, answer.path);
    Lines labels;
    for (const rules::LegalMove& move : play) labels.push_back(move.label);
    report.json["moves"] = labels;
    report.json["length"] = play.size();
    report.json["cost"] = cost_of(play);
    report.summary = solved_summary(play, cost_of(play), answer.optimal);
    if (!json && !play.empty()) body = play_text(problem, play) + '\n';
    if (const auto notation = problem.notation->transcribe(program, answer.path)) {
      report.json[notation->name] = notation->value;
      body += fmt::format("{}: {}\n", notation->name, notation->value);
    }
    body += "Solved in " + report.summary + ".\n";
  } else if (answer.status == Status::unsolvable) {
    report.summary = "unsolvable: " + answer.reason;
    body = "Unsolvable: " + answer.reason + ".\n";
  } else {
    report.json["at_least"] = answer.at_least;
    report.summary = "stopped: " + answer.reason;
    body = "Stopped: " + answer.reason + ".\n";
    if (answer.at_least > 0) body += fmt::format("If there is a solution, it costs at least {}.\n", answer.at_least);
    if (!problem.options.any && problem.options.algorithm == Algorithm::automatic &&
        answer.stats.algorithm == Algorithm::bfs) {
      body += "--any takes the first solution found, which may be far quicker.\n";
    }
  }
  if (!json) report.text = problem.heading() + '\n' + body + effort_text(answer);
  return report;
}

Report report_game(const Problem& problem, const GameAnswer& answer, const GameQuestion& question, bool json) {
  const rules::Program& program = *problem.program;
  const int mover = program.mover(problem.start);
  Report report = report_of(answer);
  report.json["mover"] = player_name(mover);
  for (const char* field : {"value", "plies", "score", "best"}) report.json[field] = nullptr;
  if (answer.status != Status::solved) {
    report.summary = "stopped: " + answer.reason;
    if (!json) report.text = problem.heading() + "\nStopped: " + answer.reason + ".\n" + effort_text(answer);
    return report;
  }
  add_value(report.json, answer.value, answer, program.is_scored());
  if (question.each) report.json["moves"] = Json::array();
  for (const ValuedLabel& rated : answer.moves) {
    add_value(report.json["moves"].emplace_back(Json{{"move", rated.move}}), rated.value, answer, program.is_scored());
  }
  if (question.line) report.json["line"] = Json::array();
  for (const rules::LegalMove& move : answer.line) report.json["line"].push_back(move.label);
  const std::string value = value_text(mover, answer.value, answer, program.is_scored());
  std::string verdict;
  if (answer.best) {
    report.json["best"] = *answer.best;
    report.summary = fmt::format("{}; best move: {}", value, *answer.best);
    verdict = fmt::format("{} is to move. With perfect play{} {}.\nBest move: {}\n", player_name(mover),
                          answer.value.score == 0 ? " it is" : ",", value, *answer.best);
  } else {
    report.summary =
        program.is_scored() || answer.value.score == 0 ? value : winner_name(answer.value.score, mover) + " has won";
    verdict = fmt::format("The game is over: {}.\n", report.summary);
  }
  if (!json) report.text = problem.heading() + game_details(problem, answer) + '\n' + verdict + effort_text(answer);
  return report;
}

}  // namespace ramify::cli

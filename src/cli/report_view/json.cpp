#include "cli/report_view/json.hpp"

#include "cli/answers.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

using analysis::Findings;

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

Json json_of(const analysis::Histogram& histogram, const char* measure) {
  Json bars = Json::array();
  for (const analysis::Bar& bar : histogram) bars.push_back({{measure, bar.at}, {"positions", bar.positions}});
  return bars;
}

Json json_of(const std::vector<analysis::Unused>& all) {
  Json texts = Json::array();
  for (const analysis::Unused& unused : all) texts.push_back(unused.text);
  return texts;
}

Json json_of(const Problem& problem, const analysis::Path& path) {
  if (path.empty()) return nullptr;
  return {{"position", problem.write(path.back())}, {"after", labels_along(problem, path)}};
}

Json json_of(const Problem& problem, const std::vector<analysis::Path>& paths) {
  Json examples = Json::array();
  for (const analysis::Path& path : paths) examples.push_back(json_of(problem, path));
  return examples;
}

void add_puzzle(const Problem& problem, const analysis::PuzzleFindings& puzzle, Json& json) {
  json["solvable"] = puzzle.shortest.has_value();
  json["shortest"] = or_null(puzzle.shortest);
  json["shortest_solutions"] = puzzle.shortest_solutions.value_or("infinite");
  json["goals"] = puzzle.goals;
  json["dead_ends"] = puzzle.dead_ends;
  json["hardest"] = puzzle.shortest ? Json(puzzle.by_distance.back().at) : Json();
  json["live_moves"] = puzzle.live_moves;
  json["ruinous_moves"] = puzzle.ruinous_moves;
  json["ruinous_share"] =
      puzzle.live_moves == 0 ? Json()
                             : Json(static_cast<double>(puzzle.ruinous_moves) / static_cast<double>(puzzle.live_moves));
  json["hardest_starts"] = json_of(problem, puzzle.hardest);
  json["nearest_dead_end"] = json_of(problem, puzzle.nearest_dead_end);
  json["bottlenecks"] = Json::array();
  for (const analysis::Waypoint& waypoint : puzzle.bottlenecks) {
    json["bottlenecks"].push_back({{"position", problem.write(waypoint.position)}, {"distance", waypoint.distance}});
  }
  json["by_distance"] = json_of(puzzle.by_distance, "distance");
}

void add_game(const Problem& problem, const Findings& findings, Json& json) {
  const analysis::GameFindings& game = *findings.game;
  const bool scored = problem.program->is_scored();
  const Score score = game.value.score;
  json["mover"] = player_name(problem.program->mover(problem.start));
  json["value"] = score > 0 ? "win" : "loss";
  if (score == 0) json["value"] = "draw";
  json["plies"] = scored || score == 0 ? Json() : Json(game.value.plies);
  json["score"] = scored ? Json(score) : Json();
  json["wins"] = game.wins;
  json["losses"] = game.losses;
  json["draws"] = game.draws;
  json["ends"] = game.ends;
  json[scored ? "largest_win" : "longest_win"] = game.won.empty() ? Json() : Json(game.won.back().at);
  json["branching"] = game.moves == 0 ? Json() : Json(findings.branching());
  json["most_moves"] = game.most_moves;
  json["tree_nodes"] = findings.finite ? Json(game.tree_nodes) : Json();
  json["plays"] = findings.finite ? Json(game.plays) : Json();
  json[scored ? "largest_wins" : "longest_wins"] = json_of(problem, game.longest_wins);
  json["won"] = json_of(game.won, scored ? "margin" : "plies");
  json["lost"] = json_of(game.lost, scored ? "margin" : "plies");
}

}  // namespace

Report report_findings(const Problem& problem, const Findings& findings) {
  Report report = report_of(findings);
  report.json["positions"] = findings.positions;
  report.summary = counted(findings.positions, "position");
  if (findings.status == Status::solved) {
    report.json["finite"] = findings.finite;
    findings.game ? add_game(problem, findings, report.json) : add_puzzle(problem, *findings.puzzle, report.json);
    report.json["unused_moves"] = json_of(findings.unused_moves);
    report.json["unreached_endings"] = json_of(findings.unreached_endings);
  } else {
    report.summary = "stopped: " + findings.reason + ", after " + report.summary;
  }
  report.json["by_depth"] = findings.by_depth;
  return report;
}

}  // namespace ramify::cli

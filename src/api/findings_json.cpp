// A designer's report as JSON.
#include "analysis/findings.hpp"
#include "api/chance.hpp"
#include "api/instance.hpp"
#include "api/record.hpp"
#include "notation/play.hpp"

namespace ramify::api {
namespace {

using analysis::Findings;

void add_histogram(Record& record, const char* name, const analysis::Histogram& bars, const char* measure) {
  record.add_list(name, bars.size(), [&bars, measure](std::size_t i) {
    return Json{{measure, bars[i].at}, {"positions", bars[i].positions}};
  });
}

Json json_of(const std::vector<analysis::Unused>& all) {
  Json texts = Json::array();
  for (const analysis::Unused& unused : all) texts.push_back(unused.text);
  return texts;
}

Json json_of(const Instance& problem, const analysis::Path& path) {
  if (path.empty()) return nullptr;
  Json labels = Json::array();
  for (const rules::LegalMove& move : moves_along(*problem.program, path)) labels.push_back(move.label);
  return {{"position", problem.write(path.back())}, {"after", labels}};
}

Json json_of(const Instance& problem, const std::vector<analysis::Path>& paths) {
  Json examples = Json::array();
  for (const analysis::Path& path : paths) examples.push_back(json_of(problem, path));
  return examples;
}

void add_puzzle(const Instance& problem, const analysis::PuzzleFindings& puzzle, Record& record) {
  Json& json = record.json;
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
  record.add_list("bottlenecks", puzzle.bottlenecks.size(), [&](std::size_t i) {
    const analysis::Waypoint& waypoint = puzzle.bottlenecks[i];
    return Json{{"position", problem.write(waypoint.position)}, {"distance", waypoint.distance}};
  });
  add_histogram(record, "by_distance", puzzle.by_distance, "distance");
}

void add_game(const Instance& problem, const Findings& findings, Record& record) {
  Json& json = record.json;
  const analysis::GameFindings& game = *findings.game;
  const bool scored = problem.program->is_scored();
  json["mover"] = player_name(problem.program->mover(problem.start));
  add_value(json, game.value, true, scored);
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
  add_histogram(record, "won", game.won, scored ? "margin" : "plies");
  add_histogram(record, "lost", game.lost, scored ? "margin" : "plies");
}

}  // namespace

Record record_of(const Analysis& analysis) {
  const Instance& problem = analysis.problem.instance();
  Record record = search_record(analysis);
  if (analysis.start) {
    if (analysis.census) add_census(record.json, *analysis.census, analysis.problem.is_game());
    add_prospects(record.json, *analysis.start);
    return record;
  }
  const Findings& findings = *analysis.findings;
  record.json["positions"] = findings.positions;
  if (analysis.canonical) record.json["canonical"] = *analysis.canonical;
  if (analysis.status == Status::solved) {
    record.json["finite"] = findings.finite;
    findings.game ? add_game(problem, findings, record) : add_puzzle(problem, *findings.puzzle, record);
    record.json["unused_moves"] = json_of(findings.unused_moves);
    record.json["unreached_endings"] = json_of(findings.unreached_endings);
  }
  record.add_list("by_depth", findings.by_depth.size(), [&](std::size_t i) { return findings.by_depth[i]; });
  return record;
}

}  // namespace ramify::api

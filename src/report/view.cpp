#include "report/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "notation/play.hpp"
#include "support/text.hpp"

namespace ramify::report {
namespace {

using analysis::Findings;

constexpr std::size_t most_bottlenecks = 12;

/// A share that is neither none nor all is never rounded to either.
std::string share_text(std::uint64_t part, std::uint64_t whole) {
  if (part == 0 || part == whole) return part == 0 ? "0%" : "100%";
  const double percent = 100 * static_cast<double>(part) / static_cast<double>(whole);
  if (percent < 0.1) return "under 0.1%";
  return percent > 99.9 ? "over 99.9%" : fmt::format("{:.1f}%", percent);
}

std::string with_share(std::uint64_t part, std::uint64_t whole) {
  return part == 0 ? "none" : fmt::format("{} ({})", with_commas(part), share_text(part, whole));
}

std::string for_shell(const std::string& text) {
  std::string out = "'";
  for (const char c : text) out += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return out + '\'';
}

Exhibit exhibit_of(const api::Instance& problem, std::string caption, const Key& position) {
  return {std::move(caption), problem.notation->draw(*problem.program, position, false), problem.write(position),
          position, ""};
}

Exhibit exhibit_of(const api::Instance& problem, const std::string& caption, const analysis::Path& path) {
  const std::string where =
      path.size() == 1 ? "the start itself" : counted(path.size() - 1, "move") + " from the start";
  Exhibit exhibit = exhibit_of(problem, fmt::format("{} ({})", caption, where), path.back());
  std::vector<std::string> labels;
  for (const rules::LegalMove& move : moves_along(*problem.program, path)) labels.push_back(move.label);
  if (!labels.empty()) exhibit.after = "--after " + for_shell(join(labels, ", "));
  return exhibit;
}

/// Runs of neighbours are joined: "9 to 7, 4".
std::string distances_text(const std::vector<analysis::Waypoint>& waypoints) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < waypoints.size(); first = ++last) {
    if (runs.size() == most_bottlenecks) return join(runs, ", ") + ", and more";
    while (last + 1 < waypoints.size() && waypoints[last].distance - waypoints[last + 1].distance <= 1) ++last;
    const Cost from = waypoints[first].distance;
    const Cost to = waypoints[last].distance;
    runs.push_back(from == to ? std::to_string(from) : fmt::format("{} to {}", from, to));
  }
  return join(runs, ", ");
}

void add_solutions(const api::Instance& problem, const analysis::PuzzleFindings& puzzle, ReportView& dossier) {
  const auto distance = [&](Cost cost) {
    const auto number = static_cast<std::uint64_t>(cost);
    return puzzle.unit_cost ? counted(number, "move") : "a cost of " + with_commas(number);
  };
  const analysis::Bar hardest = puzzle.by_distance.back();
  const std::vector<analysis::Waypoint>& necks = puzzle.bottlenecks;
  const std::string solutions =
      puzzle.shortest_solutions ? big_count_text(*puzzle.shortest_solutions) : "endless: free moves can go round";
  dossier.facts.insert(
      dossier.facts.end(),
      {{"Shortest", distance(*puzzle.shortest)},
       {"Shortest solutions", solutions == "1" ? "1: it is unique" : solutions},
       {"Bottlenecks",
        necks.empty() ? "none" : fmt::format("{}, at distance {}", with_commas(necks.size()), distances_text(necks))},
       {"Ruinous moves", puzzle.ruinous_moves == 0 ? "none"
                                                   : fmt::format("{} of the {} from solvable positions",
                                                                 share_text(puzzle.ruinous_moves, puzzle.live_moves),
                                                                 with_commas(puzzle.live_moves))},
       {"Hardest", fmt::format("{}, from {}", distance(hardest.at), counted(hardest.positions, "position"))}});
  dossier.charts.push_back(
      {"Solvable positions by distance to a goal", "distance", {{"positions", puzzle.by_distance}}});
  for (const analysis::Path& path : puzzle.hardest)
    dossier.exhibits.push_back(exhibit_of(problem, "A hardest start", path));
  if (!puzzle.nearest_dead_end.empty()) {
    dossier.exhibits.push_back(exhibit_of(problem, "A nearest dead end", puzzle.nearest_dead_end));
  }
  for (std::size_t i = 0; i < std::min(necks.size(), most_bottlenecks); ++i) {
    dossier.bottlenecks.push_back(exhibit_of(problem, distance(necks[i].distance) + " to go", necks[i].position));
  }
}

void describe_puzzle(const api::Instance& problem, const Findings& findings, ReportView& dossier) {
  const analysis::PuzzleFindings& puzzle = *findings.puzzle;
  dossier.facts.push_back({"Goals", puzzle.goals == 0 ? "none: the puzzle is unsolvable" : with_commas(puzzle.goals)});
  dossier.facts.push_back({"Dead ends", with_share(puzzle.dead_ends, findings.positions)});
  if (puzzle.shortest) add_solutions(problem, puzzle, dossier);
}

std::string outcome_text(const rules::Program& program, const Key& position, const Value& value) {
  if (value.score == 0) return "a draw";
  const std::string winner = winner_name(value.score, program.mover(position));
  if (program.is_scored()) return fmt::format("{} wins by {}", winner, std::abs(value.score));
  return fmt::format("{} wins in {}", winner, counted(value.plies, "ply", "plies"));
}

void describe_game(const api::Instance& problem, const Findings& findings, ReportView& dossier) {
  const analysis::GameFindings& game = *findings.game;
  const bool scored = problem.program->is_scored();
  const std::string best_win = scored ? "largest win" : "longest forced win";
  std::vector<Fact>& facts = dossier.facts;
  facts.insert(facts.end(), {{"Perfect play", outcome_text(*problem.program, problem.start, game.value)},
                             {"Wins for the mover", with_share(game.wins, findings.positions)},
                             {"Losses", with_share(game.losses, findings.positions)},
                             {"Draws", with_share(game.draws, findings.positions)},
                             {"Final positions", with_share(game.ends, findings.positions)}});
  if (!game.won.empty()) {
    const auto most = static_cast<std::uint64_t>(game.won.back().at);
    facts.push_back({scored ? "Largest win" : "Longest forced win",
                     fmt::format("{}, from {}", scored ? with_commas(most) : counted(most, "ply", "plies"),
                                 counted(game.won.back().positions, "position"))});
  }
  if (game.moves > 0) {
    facts.push_back({"Branching", fmt::format("{:.2f} moves on average, {} at most", findings.branching(),
                                              with_commas(game.most_moves))});
  }
  if (findings.finite) {
    facts.insert(facts.end(), {{"Nodes of the tree", big_count_text(game.tree_nodes)},
                               {"Complete plays", big_count_text(game.plays)}});
  }
  if (game.wins + game.losses > 0) {
    dossier.charts.push_back({scored ? "Decided positions by margin" : "Decided positions by plies to the end",
                              scored ? "margin" : "plies",
                              {{"won", game.won}, {"lost", game.lost}}});
  }
  for (const analysis::Path& path : game.longest_wins) {
    const std::string mover = player_name(problem.program->mover(path.back()));
    dossier.exhibits.push_back(exhibit_of(problem, fmt::format("A {}, with {} to move", best_win, mover), path));
  }
}

std::string unused_text(const std::vector<analysis::Unused>& all) {
  std::vector<std::string> items;
  for (const analysis::Unused& unused : all) {
    if (!unused.is_switched_off) items.push_back(fmt::format("{} (line {})", unused.text, unused.line));
  }
  return items.empty() ? "none" : join(items, "; ");
}

Chart depth_chart(const Findings& findings) {
  analysis::Histogram bars;
  for (const std::uint64_t positions : findings.by_depth) bars.push_back({std::ssize(bars), positions});
  return {"Positions by moves from the start", "moves", {{"positions", std::move(bars)}}};
}

}  // namespace

std::vector<Bin> bins_of(const Chart& chart, std::size_t most) {
  std::uint64_t low = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t high = 0;
  for (const Chart::Series& series : chart.series) {
    if (series.bars.empty()) continue;
    low = std::min(low, static_cast<std::uint64_t>(series.bars.front().at));
    high = std::max(high, static_cast<std::uint64_t>(series.bars.back().at));
  }
  const std::uint64_t width = ((high - low) / most) + 1;
  std::vector<Bin> bins;
  for (std::uint64_t from = low; from <= high; from += width) {
    const std::uint64_t to = std::min(high, from + width - 1);
    bins.push_back({from == to ? std::to_string(from) : fmt::format("{}-{}", from, to),
                    std::vector<std::uint64_t>(chart.series.size())});
  }
  for (std::size_t series = 0; series < chart.series.size(); ++series) {
    for (const analysis::Bar& bar : chart.series[series].bars) {
      Bin& bin = bins[(static_cast<std::uint64_t>(bar.at) - low) / width];
      bin.counts[series] += bar.positions;
      bin.total += bar.positions;
    }
  }
  return bins;
}

ReportView dossier_of(const api::Instance& problem, const Findings& findings) {
  ReportView dossier;
  if (findings.status == Status::solved) {
    dossier.facts.push_back({"Positions", with_commas(findings.positions)});
    (findings.game ? describe_game : describe_puzzle)(problem, findings, dossier);
    dossier.facts.insert(dossier.facts.end(),
                         {{"Finite", findings.finite ? "yes: every play ends" : "no: play can go on for ever"},
                          {"Moves never legal", unused_text(findings.unused_moves)},
                          {"Endings never reached", unused_text(findings.unreached_endings)}});
  } else {
    dossier.facts = {{"Stopped", findings.reason}, {"Positions", "at least " + with_commas(findings.positions)}};
    if (findings.by_depth.size() > 1)
      dossier.facts.push_back({"Searched", counted(findings.by_depth.size() - 1, "move") + " from the start"});
  }
  if (!findings.by_depth.empty()) dossier.charts.push_back(depth_chart(findings));
  return dossier;
}

std::string heading_of(std::string field) {
  std::ranges::replace(field, '_', ' ');
  return field;
}

std::string figure_of(const api::Json& value) {
  if (value.is_null()) return "-";
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (text.find_first_not_of("0123456789") != std::string::npos) return text;
  if (text.size() <= 9 || value.is_number()) return with_commas(text);
  return fmt::format("~{}.{}e{}", text[0], text.substr(1, 3), text.size() - 1);
}

std::string big_count_text(const std::string& digits) {
  return digits.size() <= 60 ? with_commas(digits) : fmt::format("{} ({})", digits, counted(digits.size(), "digit"));
}

}  // namespace ramify::report

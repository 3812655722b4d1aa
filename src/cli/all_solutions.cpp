#include "cli/all_solutions.hpp"

#include <fmt/core.h>

#include <ramify/puzzle/route.hpp>
#include <utility>

#include "analysis/solutions.hpp"
#include "cli/answers.hpp"
#include "cli/positions.hpp"
#include "cli/report_view/view.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

class Lister {
 public:
  Lister(const Problem& problem, const Arguments& arguments)
      : problem_(problem), arguments_(arguments), limit_(arguments.number("--limit")) {}

  Report run(Meter& meter) {
    const analysis::Solver solver = [this](const Task& task, Meter& own) {
      return problem_.solver->solve_puzzle(task, own);
    };
    const PuzzleAnswer first = solver(problem_, meter);
    if (first.status != Status::solved) return report_puzzle(problem_, first, arguments_.json());
    if (!first.optimal) throw InputError("--all needs an algorithm that proves its solution shortest");
    cost_ = cost_of(moves_along(*problem_.program, first.path));
    if (!arguments_.json() && !is_batch(arguments_)) print(problem_.heading() + '\n');
    Result result = static_cast<const Result&>(first);
    detail::run_metered(result, meter, [&] { list(analysis::Solutions(problem_, first, solver, meter), result); });
    return closing(result);
  }

 private:
  void list(const analysis::Solutions& solutions, Result& result) {
    for (const std::string& hint : solutions.assumes()) detail::assume(result, hint);
    if (!solutions.count() && !limit_) {
      throw InputError("moves that cost nothing can go round, so the shortest solutions are endless; give --limit");
    }
    count_ = solutions.count().value_or("infinite");
    if (limit_ == 0) return;
    solutions.list([this](const Play& play) {
      show(play);
      return listed_ != limit_;
    });
  }

  void show(const Play& play) {
    std::vector<std::string> labels;
    std::vector<Key> path{problem_.start};
    for (const rules::LegalMove& move : play) {
      labels.push_back(move.label);
      path.push_back(move.next);
    }
    Report line;
    line.json = {{"solution", ++listed_}, {"moves", labels}, {"length", play.size()}, {"cost", cost_}};
    std::string text = play.empty() ? "(no move: the start is a goal)" : join(labels, ", ");
    if (const auto notation = problem_.notation->transcribe(*problem_.program, path)) {
      line.json[notation->name] = notation->value;
      text += fmt::format("  ({}: {})", notation->name, notation->value);
    }
    line.text = fmt::format("{}. {}\n", listed_, text);
    if (is_batch(arguments_)) {
      kept_.push_back(std::move(line.json));
    } else {
      print(line, arguments_);
    }
  }

  Report closing(const Result& result) {
    Report report = report_of(result);
    report.json["cost"] = cost_;
    report.json["optimal"] = true;
    report.json["shortest_solutions"] = count_.empty() ? Json() : Json(count_);
    report.json["listed"] = listed_;
    if (is_batch(arguments_)) report.json["solutions"] = std::move(kept_);
    std::string among = count_ == "infinite" ? "endlessly many" : big_count_text(count_);
    if (count_.empty()) among = "the";
    report.summary = fmt::format("{} of {} shortest solution{} listed, at a cost of {}", with_commas(listed_), among,
                                 count_ == "1" ? "" : "s", cost_);
    if (result.status == Status::stopped)
      report.summary = fmt::format("Stopped: {}. {}", result.reason, report.summary);
    report.text = (listed_ > 0 ? "\n" : "") + report.summary + ".\n" + effort_text(result);
    return report;
  }

  const Problem& problem_;
  const Arguments& arguments_;
  std::optional<std::uint64_t> limit_;
  Cost cost_ = 0;
  std::string count_;  ///< Empty until it is known.
  std::uint64_t listed_ = 0;
  Json kept_ = Json::array();
};

}  // namespace

std::vector<Option> all_options() {
  return {{"--all", "", "Puzzles: count the shortest solutions, and list them"},
          {"--limit", "N", "With --all: list no more than N"}};
}

bool wants_all(const Arguments& arguments) {
  if (!arguments.has("--all")) {
    if (arguments.has("--limit")) throw InputError("--limit goes with --all");
    return false;
  }
  if (arguments.has("--any")) throw InputError("--all and --any exclude each other");
  if (is_batch(arguments)) {
    // A row's solutions wait in memory for the rows before it.
    if (!arguments.number("--limit", 0, 10'000)) throw InputError("with --file, --sweep or --csv, --all needs --limit");
  }
  return true;
}

Report list_solutions(Problem problem, const Arguments& arguments) {
  problem.shortest = true;
  Report report;
  run_watched(problem, [&](Meter& meter) { report = Lister(problem, arguments).run(meter); });
  return report;
}

}  // namespace ramify::cli

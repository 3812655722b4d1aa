#include <filesystem>
#include <memory>
#include <optional>

#include "cli/board.hpp"
#include "cli/destination.hpp"
#include "cli/monitor.hpp"
#include "cli/positions.hpp"
#include "report/chance.hpp"
#include "report/page.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

Report report_analysis(const api::Analysis& analysis) {
  const auto kept = std::make_shared<const api::Analysis>(analysis);
  Report report = report_of(*kept, api::record_of(*kept));
  report.summary += (report.summary.empty() ? "" : ", after ") +
                    counted(analysis.start ? analysis.stats.positions : analysis.findings->positions, "position");
  report.text = (analysis.canonical ? "Canonical value, with A as Left: " + *analysis.canonical + '\n' : "") +
                effort_text(analysis);
  report.show = [kept] {
    print_bytes(heading_text(kept->problem) + '\n');
    print(kept->start ? report::chance_text(*kept) : report::dossier_text(kept->problem.instance(), *kept->findings));
  };
  return report;
}

Exit analyze_one(const Arguments& arguments, const std::optional<std::string>& page) {
  const api::Request request = read_options(arguments);
  const api::Problem problem = load_problem(arguments);
  const api::Analysis analysis = watched([&] { return api::analyze(problem, request); });
  const Exit exit = print(report_analysis(analysis), arguments);
  if (!page) return exit;
  const std::string html = watched([&] { return report::analysis_html(analysis, request); });
  write_atomically(*page, report::page_of(problem.instance().title(), html));
  return exit;
}

Exit analyze_many(const Arguments& arguments, const std::optional<std::string>& page) {
  const auto ask = [&](const api::Problem& problem, const api::Request& request) {
    const api::Analysis analysis = api::analyze(problem, request);
    Report report = report_analysis(analysis);
    if (page) report.text = report::analysis_html(analysis, request);
    return report;
  };
  report::BatchPage sections;
  const auto collect = [&](const api::Row& row, const Report& report) {
    if (!page) return;
    Json json = report.json;
    if (!report.error.empty()) json["error"] = report.error;
    sections.add(row, json, json.contains("positions") ? report.text : "");
  };
  const Exit exit = for_each_position(load_rules(arguments), arguments, ask, {report::table_columns(), collect});
  const std::filesystem::path source = arguments.text("--file").value_or("-");
  const std::string title = *arguments.text("MODEL") + (source == "-" ? "" : ": " + source.filename().string());
  if (page) write_atomically(*page, report::page_of(decode_text(title), sections.html()));
  return exit;
}

Exit run_analyze(const Arguments& arguments) {
  const auto page = arguments.text("--output");
  if (page) check_page(*page);
  return is_batch(arguments) ? analyze_many(arguments, page) : analyze_one(arguments, page);
}

}  // namespace

Verb analyze_verb() {
  return {
      .name = "analyze",
      .summary = "A designer's report: solutions, dead ends and hardest starts, or wins, losses and draws",
      .examples = {"ramify analyze jugs -o report.html", "ramify analyze tictactoe",
                   "ramify analyze sokoban --file pack.xsb --time 10s", "ramify analyze toothpicks --sweep size=1..9"},
      .options = model_options() +
                 std::vector<Option>{{"-o,--output", "FILE", "Also write the report as a page, such as report.html"}} +
                 file_options() + budget_options(),
      .run = run_analyze};
}

}  // namespace ramify::cli

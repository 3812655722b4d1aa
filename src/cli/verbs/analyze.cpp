#include <filesystem>
#include <optional>

#include "analysis/analyse.hpp"
#include "cli/positions.hpp"
#include "cli/report_view/json.hpp"
#include "cli/report_view/page.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// The fields that a table of puzzles or of games shows.
std::vector<std::string> report_columns() {
  return {"positions", "shortest", "shortest_solutions", "dead_ends", "hardest", "value", "wins", "losses",
          "draws",     "plays"};
}

analysis::Findings findings_of(const Problem& problem) {
  analysis::Findings findings;
  run_watched(problem, [&](Meter& meter) { findings = analysis::analyse(problem, meter); });
  return findings;
}

/// Refuses a page that cannot be written before any work is done. No draft lies about while the work goes on.
void check_page(const std::string& file) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (extension != ".html" && extension != ".htm") {
    throw InputError("-o writes a page, so " + quote(file) + " must end in .html; --json and --csv print data");
  }
  const AtomicFile trial(file);
}

Exit analyze_one(const Arguments& arguments, const std::optional<std::string>& page) {
  const Problem problem = load_problem(arguments);
  const analysis::Findings findings = findings_of(problem);
  Report report = report_findings(problem, findings);
  if (!arguments.json()) report.text = dossier_text(problem, findings) + effort_text(findings);
  const Exit exit = print(report, arguments);
  if (page) write_atomically(*page, page_of(problem.title(), dossier_html(problem, findings)));
  return exit;
}

Exit analyze_many(const Arguments& arguments, const std::optional<std::string>& page) {
  const auto answer = [&](const Problem& problem) {
    const analysis::Findings findings = findings_of(problem);
    Report report = report_findings(problem, findings);
    if (page) report.text = dossier_html(problem, findings);
    return report;
  };
  BatchPage sections(report_columns());
  const Deliver collect = [&](const Row& row, const Report& report) { sections.add(row, report); };
  const Exit exit = for_each_position(arguments, answer, {report_columns(), page ? collect : nullptr});
  const std::filesystem::path source = arguments.text("--file").value_or("-");
  const std::string title = *arguments.text("MODEL") + (source == "-" ? "" : ": " + source.filename().string());
  if (page) write_atomically(*page, page_of(title, sections.html()));
  return exit;
}

Exit analyze(const Arguments& arguments) {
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
      .run = analyze};
}

}  // namespace ramify::cli

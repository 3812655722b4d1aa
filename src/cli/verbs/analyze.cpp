#include <filesystem>
#include <memory>
#include <optional>

#include "cli/board.hpp"
#include "cli/monitor.hpp"
#include "cli/positions.hpp"
#include "cli/prospects.hpp"
#include "cli/report_view/page.hpp"
#include "draw/lettering.hpp"
#include "support/atomic_file.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// The fields that a table of puzzles or of games shows.
std::vector<std::string> report_columns() {
  return {"positions", "shortest", "shortest_solutions", "dead_ends", "hardest", "value", "wins", "losses",
          "draws",     "plays",    "probability",        "expected"};
}

/// With chance, the report is a few sentences.
std::string chance_text(const api::Analysis& analysis, const api::Answer& start) {
  if (!analysis.census) return "";
  Report verdict;
  word_prospect(start, verdict);
  return census_text(*analysis.census, analysis.problem.is_game()) + '\n' + prospects_text(start) + verdict.text;
}

std::string analysis_html(const api::Analysis& analysis) {
  if (!analysis.start) {
    const std::string html = dossier_html(analysis.problem.instance(), *analysis.findings);
    return analysis.canonical
               ? html + "<p>Canonical value, with A as Left: " + figure::xml_text(*analysis.canonical) + "</p>\n"
               : html;
  }
  const std::string text = analysis.census ? chance_text(analysis, *analysis.start) : "Stopped: " + analysis.reason;
  std::string html = "<pre>";
  for (const std::string_view line : split(text, "\n")) html += figure::xml_text(line) + '\n';
  return html + "</pre>\n";
}

Report report_analysis(const api::Analysis& analysis) {
  const auto kept = std::make_shared<const api::Analysis>(analysis);
  Report report = report_of(*kept, api::record_of(*kept));
  report.summary += (report.summary.empty() ? "" : ", after ") +
                    counted(analysis.start ? analysis.stats.positions : analysis.findings->positions, "position");
  report.text = (analysis.canonical ? "Canonical value, with A as Left: " + *analysis.canonical + '\n' : "") +
                effort_text(analysis);
  report.show = [kept] {
    print_bytes(heading_text(kept->problem) + '\n');
    print(kept->start ? chance_text(*kept, *kept->start) : dossier_text(kept->problem.instance(), *kept->findings));
  };
  return report;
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
  const api::Request request = read_options(arguments);
  const api::Problem problem = load_problem(arguments);
  const api::Analysis analysis = watched([&] { return api::analyze(problem, request); });
  const Exit exit = print(report_analysis(analysis), arguments);
  const api::Instance& instance = problem.instance();
  if (page) write_atomically(*page, page_of(instance.title(), analysis_html(analysis)));
  return exit;
}

Exit analyze_many(const Arguments& arguments, const std::optional<std::string>& page) {
  const auto ask = [&](const api::Problem& problem, const api::Request& request) {
    const api::Analysis analysis = api::analyze(problem, request);
    Report report = report_analysis(analysis);
    if (page) report.text = analysis_html(analysis);
    return report;
  };
  BatchPage sections(report_columns());
  const auto collect = [&](const api::Row& row, const Report& report) {
    if (page) sections.add(row, report);
  };
  const Exit exit = for_each_position(load_rules(arguments), arguments, ask, {report_columns(), collect});
  const std::filesystem::path source = arguments.text("--file").value_or("-");
  const std::string title = *arguments.text("MODEL") + (source == "-" ? "" : ": " + source.filename().string());
  if (page) write_atomically(*page, page_of(decode_text(title), sections.html()));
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

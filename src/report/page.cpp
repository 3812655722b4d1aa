#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "api/pictures.hpp"
#include "draw/lettering.hpp"
#include "draw/page.hpp"
#include "report/chance.hpp"
#include "support/text.hpp"

namespace ramify::report {
namespace {

using figure::xml_text;

constexpr std::size_t longest_film = 2000;

template <class Lines>
std::string lines_html(const Lines& lines) {
  std::string html = "<pre>";
  for (const auto& line : lines) html += xml_text(line) + '\n';
  return html + "</pre>\n";
}

std::string facts_html(const std::vector<Fact>& facts) {
  std::string html = "<dl>\n";
  for (const Fact& fact : facts)
    html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", xml_text(fact.name), xml_text(fact.value));
  return html + "</dl>\n";
}

std::string exhibits_html(const api::Problem& problem, std::string_view title, const std::vector<Exhibit>& exhibits) {
  if (exhibits.empty()) return "";
  std::string html = fmt::format("<h3>{}</h3>\n<div class=\"exhibits\">\n", title);
  for (const Exhibit& exhibit : exhibits) {
    html += fmt::format("<figure><figcaption>{}</figcaption>{}", xml_text(exhibit.caption),
                        api::board_svg(problem, exhibit.key));
    if (exhibit.picture != std::vector{exhibit.position}) html += "<code>" + xml_text(exhibit.position) + "</code>";
    if (!exhibit.after.empty()) html += "<code>" + xml_text(exhibit.after) + "</code>";
    html += "</figure>\n";
  }
  return html + "</div>\n";
}

std::string title_of(const api::Row& row) {
  std::string level = row.level == nullptr ? "" : figure::shortened(row.title(), 60);
  if (row.value == nullptr) return level;
  return fmt::format("{}{}{}={}", level, level.empty() ? "" : ", ", row.parameter, row.value->name);
}

/// What the search for one solution found. It adds to a stopped analysis.
std::string solution_text(const api::Answer& answer) {
  if (answer.status == Status::unsolvable) return "none: the puzzle is unsolvable";
  if (!answer.play)
    return answer.at_least > 0 ? fmt::format("none found; any costs at least {}", answer.at_least) : "none found";
  return counted(answer.play->size(), "move") +
         (answer.optimal ? ", proved to be the best" : ", not proved to be the best");
}

/// The start, which the page's script turns into a solution to step through.
std::string start_html(const api::Problem& problem, const std::optional<api::Play>& play) {
  std::string still = api::board_svg(problem, problem.start());
  if (!play || play->empty() || play->size() > longest_film) return still;
  explore::Frames frames(*problem.instance().notation, *problem.instance().program);
  return fmt::format(R"(<div data-film="{}">{}</div>)", xml_text(api::dump(api::film_json(frames, *play))), still);
}

std::string dossier_html(const api::Analysis& analysis, const api::Request& request) {
  const api::Problem& problem = analysis.problem;
  const api::Instance& instance = problem.instance();
  const analysis::Findings& findings = *analysis.findings;
  ReportView dossier = dossier_of(instance, findings);
  std::optional<api::Play> play;
  if (!problem.is_game() &&
      (findings.puzzle ? findings.puzzle->shortest.has_value() : analysis.limit() != api::Limit::request)) {
    const api::Answer answer = api::solve(problem, request);
    if (!findings.puzzle) dossier.facts.push_back({"Solution", solution_text(answer)});
    play = answer.play;
  }
  if (analysis.canonical) dossier.facts.push_back({"Canonical value, with A as Left", *analysis.canonical});
  std::string html = "<div class=\"overview\">\n<div>" + start_html(problem, play);
  for (const std::string& line : instance.notation->explain(*instance.program))
    html += "<p>" + xml_text(line) + "</p>\n";
  html += "</div>\n" + facts_html(dossier.facts) + "</div>\n<div class=\"charts\">\n";
  for (const Chart& chart : dossier.charts)
    html += fmt::format("<div><h3>{}</h3>\n{}</div>\n", chart.title, chart_svg(chart));
  html += "</div>\n" + exhibits_html(problem, "Positions to look at", dossier.exhibits);
  const bool cut = findings.puzzle && dossier.bottlenecks.size() < findings.puzzle->bottlenecks.size();
  html += exhibits_html(problem, cut ? "The first bottlenecks" : "Bottlenecks", dossier.bottlenecks);
  if (!findings.sketch.nodes.empty()) html += "<h3>The whole space</h3>\n" + sketch_svg(instance, findings.sketch);
  if (!findings.assumes.empty())
    html += "<p class=\"note\">Hints assumed true: " + join(findings.assumes, ", ") + ".</p>\n";
  return html;
}

/// The cells of a row that has no figures, or only a count so far.
std::string trouble_html(const api::Json& json, std::size_t columns) {
  std::string text = json.value("error", "");
  if (text.empty()) text = "stopped: " + json.value("reason", "");
  if (json.contains("positions")) text += fmt::format(", after {} positions", figure_of(json["positions"]));
  return fmt::format(R"(<td class="trouble" colspan="{}">{}</td>)", columns, xml_text(text.substr(0, text.find('\n'))));
}

bool has_figures(const api::Json& json) { return json["status"] == "solved" || json["status"] == "unsolvable"; }

}  // namespace

std::string analysis_html(const api::Analysis& analysis, const api::Request& request) {
  if (!analysis.start) return dossier_html(analysis, request);
  const std::string text = analysis.census ? chance_text(analysis) : "Stopped: " + analysis.reason;
  return api::board_svg(analysis.problem, analysis.problem.start()) + lines_html(split(text, "\n"));
}

std::string body_of(const std::string& title, const std::string& html) {
  constexpr std::string_view terms = R"(<details class="note" open><summary>The terms</summary><dl>
<dt>Hardest</dt><dd>The longest of the shortest solutions, over every position that play can reach and still solve. It
says how hard the puzzle could be made by starting it elsewhere.</dd>
<dt>Dead end</dt><dd>A position from which no goal can be reached. A ruinous move leads to one.</dd>
<dt>Bottleneck</dt><dd>A position that every shortest solution passes through.</dd>
</dl></details>
)";
  const bool has_puzzle = html.find("<dt>Dead ends</dt>") != std::string::npos;
  const std::size_t first_level = std::min(html.find("<section"), html.size());
  return fmt::format("<article class=\"report\">\n<h1>{}</h1>\n{}{}{}</article>\n", xml_text(title),
                     html.substr(0, first_level), has_puzzle ? terms : "", html.substr(first_level));
}

std::string page_of(const std::string& title, const std::string& html) {
  return figure::html_page(
      title, body_of(title, html),
      {"draw/page/base.css", "report/page/report.css", "draw/page/dom.js", "draw/page/pieces.js", "draw/page/stage.js",
       "draw/page/stepper.js", "report/page/report.js", "report/page/start.js"});
}

void BatchPage::add(const api::Row& row, const api::Json& json, const std::string& html) {
  const Line& line = lines_.emplace_back(Line{xml_text(title_of(row)), json});
  sections_ +=
      fmt::format("<section id=\"row{}\">\n<h2>{}</h2>\n{}</section>\n", lines_.size(), line.title,
                  html.empty() ? lines_html(split_lines(json.value("error", json.value("status", "")))) : html);
}

std::string BatchPage::html() const {
  std::vector<std::string> columns = table_columns();
  std::erase_if(columns, [&](const std::string& column) {
    return std::ranges::none_of(lines_,
                                [&](const Line& line) { return has_figures(line.json) && line.json.contains(column); });
  });
  std::string html = "<div class=\"scrolls\"><table>\n<thead><tr><th>level</th>";
  for (const std::string& column : columns) html += "<th>" + heading_of(column) + "</th>";
  html += "</tr></thead>\n<tbody>\n";
  for (std::size_t number = 0; const auto& [title, json] : lines_) {
    html += fmt::format("<tr><th><a href=\"#row{}\">{}</a></th>", ++number, title);
    for (const std::string& column : has_figures(json) ? columns : std::vector<std::string>())
      html += "<td>" + figure_of(json.value(column, api::Json())) + "</td>";
    html += (has_figures(json) ? "" : trouble_html(json, columns.size())) + "</tr>\n";
  }
  return html + "</tbody>\n</table></div>\n" + sections_;
}

}  // namespace ramify::report

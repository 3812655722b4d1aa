#include "cli/report_view/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/sheet.hpp"
#include "draw/lettering.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

using figure::xml_text;

template <class Lines>
std::string lines_html(const Lines& lines) {
  std::string html = "<pre>";
  for (const auto& line : lines) html += xml_text(line) + '\n';
  return html + "</pre>\n";
}

/// In the model's own sprites if it has any, and else as the terminal has it.
std::string position_html(const api::Instance& problem, const detail::Key& position) {
  const std::shared_ptr<const figure::Sprites> sprites = problem.notation->sprites();
  if (!sprites) return lines_html(problem.notation->draw(*problem.program, position, false));
  const std::vector<std::vector<std::string>> rows = problem.notation->picture(*problem.program, position).rows;
  figure::SpriteSheet sheet;
  std::string squares;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) squares += sheet.use((*sprites)(rows[y][x]), x, y);
  }
  const std::size_t side = figure::sprite_side * std::clamp<std::size_t>(60 / rows[0].size(), 2, 5);
  return fmt::format(
      R"(<svg class="sprites" width="{}" viewBox="0 0 {} {}" role="img" aria-label="The position"><defs>{}</defs>{}</svg>)",
      side * rows[0].size(), rows[0].size(), rows.size(), sheet.definitions(), squares);
}

std::string facts_html(const std::vector<Fact>& facts) {
  std::string html = "<dl>\n";
  for (const Fact& fact : facts)
    html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", xml_text(fact.name), xml_text(fact.value));
  return html + "</dl>\n";
}

std::string exhibits_html(const api::Instance& problem, std::string_view title, const std::vector<Exhibit>& exhibits) {
  if (exhibits.empty()) return "";
  std::string html = fmt::format("<h3>{}</h3>\n<div class=\"exhibits\">\n", title);
  for (const Exhibit& exhibit : exhibits) {
    html += fmt::format("<figure><figcaption>{}</figcaption>{}", xml_text(exhibit.caption),
                        position_html(problem, exhibit.key));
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

}  // namespace

std::string dossier_html(const api::Instance& problem, const analysis::Findings& findings) {
  const ReportView dossier = dossier_of(problem, findings);
  const rules::Program& program = *problem.program;
  std::string html = "<div class=\"overview\">\n<div>" + position_html(problem, problem.start);
  for (const std::string& line : problem.notation->explain(program)) html += "<p>" + xml_text(line) + "</p>\n";
  html += "</div>\n" + facts_html(dossier.facts) + "</div>\n<div class=\"charts\">\n";
  for (const Chart& chart : dossier.charts)
    html += fmt::format("<div><h3>{}</h3>\n{}</div>\n", chart.title, chart_svg(chart));
  html += "</div>\n" + exhibits_html(problem, "Positions to look at", dossier.exhibits);
  const bool cut = findings.puzzle && dossier.bottlenecks.size() < findings.puzzle->bottlenecks.size();
  html += exhibits_html(problem, cut ? "The first bottlenecks" : "Bottlenecks", dossier.bottlenecks);
  if (!findings.sketch.nodes.empty()) html += "<h3>The whole space</h3>\n" + sketch_svg(problem, findings.sketch);
  if (!findings.assumes.empty())
    html += "<p class=\"note\">Hints assumed true: " + join(findings.assumes, ", ") + ".</p>\n";
  return html;
}

std::string page_of(const std::string& title, const std::string& body_html) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<h1>{0}</h1>
{2}</body>
</html>
)",
                     xml_text(title), embedded("src/cli/report_view/page.css"), body_html);
}

void BatchPage::add(const api::Row& row, const Report& report) {
  const std::string title = xml_text(title_of(row));
  const std::string summary = xml_text(report.summary);
  rows_ += fmt::format("<tr><th><a href=\"#row{}\">{}</a></th>", ++count_, title);
  if (report.exit == Exit::solved) {
    if (!std::exchange(has_answer_, true)) {
      std::erase_if(columns_, [&](const std::string& column) { return !report.json.contains(column); });
    }
    for (const std::string& column : columns_) rows_ += "<td>" + figure_of(report.json.value(column, Json())) + "</td>";
  } else {
    rows_ += fmt::format(R"(<td class="trouble" colspan="{}">{}</td>)", columns_.size(), summary);
  }
  rows_ += "</tr>\n";
  const std::string trouble = lines_html(split_lines(report.error.empty() ? report.summary : report.error));
  sections_ += fmt::format("<section id=\"row{}\">\n<h2>{}</h2>\n{}</section>\n", count_, title,
                           report.json.contains("positions") ? report.text : trouble);
}

std::string BatchPage::html() const {
  std::string html = "<table>\n<tr><td></td>";
  for (const std::string& column : columns_) html += has_answer_ ? "<th>" + heading_of(column) + "</th>" : "";
  return html + "</tr>\n" + rows_ + "</table>\n" + sections_;
}

}  // namespace ramify::cli

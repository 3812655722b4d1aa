// A dossier for the terminal.
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/view.hpp"

namespace ramify::report {
namespace {

constexpr std::size_t most_chart_rows = 60;
constexpr double longest_bar = 40;
constexpr std::string_view series_inks = "#-";  ///< One for each series.

std::string facts_text(const std::vector<Fact>& facts) {
  std::size_t width = 0;
  for (const Fact& fact : facts) width = std::max(width, fact.name.size());
  std::string text;
  for (const Fact& fact : facts) text += fmt::format("{:<{}}  {}\n", fact.name, width, fact.value);
  return text;
}

std::string chart_text(const Chart& chart) {
  const std::vector<Bin> bins = bins_of(chart, most_chart_rows);
  const std::uint64_t largest = std::ranges::max(bins, {}, &Bin::total).total;
  std::size_t label_width = chart.axis.size();
  for (const Bin& bin : bins) label_width = std::max(label_width, bin.label.size());
  const std::size_t width = std::max<std::size_t>(9, with_commas(largest).size());
  std::string text = fmt::format("{}:\n  {:>{}}", chart.title, chart.axis, label_width);
  for (const Chart::Series& series : chart.series) text += fmt::format("  {:>{}}", series.name, width);
  for (const Bin& bin : bins) {
    text += fmt::format("\n  {:>{}}", bin.label, label_width);
    std::string bar = "  ";
    for (std::size_t series = 0; series < bin.counts.size(); ++series) {
      text += fmt::format("  {:>{}}", with_commas(bin.counts[series]), width);
      const double length = longest_bar * static_cast<double>(bin.counts[series]) / static_cast<double>(largest);
      bar.append(static_cast<std::size_t>(std::ceil(length)), series_inks[series]);
    }
    if (bin.total > 0) text += bar;
  }
  return text + '\n';
}

std::string exhibit_text(const Exhibit& exhibit) {
  std::string text = exhibit.caption + ":\n";
  for (const std::string& line : exhibit.picture) text += "  " + line + '\n';
  if (exhibit.picture != std::vector{exhibit.position}) text += "  " + exhibit.position + '\n';
  return exhibit.after.empty() ? text : text + "  " + exhibit.after + '\n';
}

}  // namespace

std::string dossier_text(const api::Instance& problem, const analysis::Findings& findings) {
  const ReportView dossier = dossier_of(problem, findings);
  std::string text = facts_text(dossier.facts) + '\n';
  if (!dossier.charts.empty()) text += chart_text(dossier.charts.front()) + '\n';
  for (const Exhibit& exhibit : dossier.exhibits) text += exhibit_text(exhibit) + '\n';
  return text;
}

}  // namespace ramify::report

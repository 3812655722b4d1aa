// An analysis as people read it. The terminal and the page show the same dossier.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "analysis/findings.hpp"
#include "api/instance.hpp"
#include "api/record.hpp"

namespace ramify::report {

struct Fact {
  std::string name;
  std::string value;
};

struct Chart {
  struct Series {
    std::string name;
    analysis::Histogram bars;
  };

  std::string title;
  std::string axis;
  std::vector<Series> series;  ///< One or two, stacked.
};

/// A position that is worth a look.
struct Exhibit {
  std::string caption;
  std::vector<std::string> picture;
  std::string position;
  detail::Key key;
  std::string after;  ///< The option that starts there, for a shell. May be empty.
};

struct ReportView {
  std::vector<Fact> facts;
  std::vector<Chart> charts;
  std::vector<Exhibit> exhibits;
  std::vector<Exhibit> bottlenecks;  ///< The first few.
};

/// A column of a chart.
struct Bin {
  std::string label;
  std::vector<std::uint64_t> counts;  ///< One for each series.
  std::uint64_t total = 0;
};

/// The chart as at most `most` bins of one width, the empty ones too.
std::vector<Bin> bins_of(const Chart& chart, std::size_t most);

ReportView dossier_of(const api::Instance& problem, const analysis::Findings& findings);
/// The JSON fields that a table of puzzles or of games shows.
inline std::vector<std::string> table_columns() {
  return {"positions", "shortest", "shortest_solutions", "dead_ends", "hardest", "value", "wins", "losses",
          "draws",     "plays",    "probability",        "expected"};
}
/// A JSON field's name as the heading of a column.
std::string heading_of(std::string field);
/// A count, or a string of digits, with commas. One that is too long for a column is rounded, and starts with `~`.
std::string figure_of(const api::Json& value);
/// With commas, unless it is too long to be read anyway.
std::string big_count_text(const std::string& digits);

/// For the terminal.
std::string dossier_text(const api::Instance& problem, const analysis::Findings& findings);
std::string chart_svg(const Chart& chart);
/// The sketch must not be empty.
std::string sketch_svg(const api::Instance& problem, const analysis::Sketch& sketch);

}  // namespace ramify::report

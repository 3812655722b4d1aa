// Analyses as one HTML page, which loads nothing.
#pragma once

#include <string>
#include <vector>

#include "api/batch.hpp"
#include "report/view.hpp"

namespace ramify::report {

/// One analysis. A puzzle is also solved, within the request's budget, for a solution to step through.
std::string analysis_html(const api::Analysis& analysis, const api::Request& request);

/// What goes inside the page's body, and the whole page.
std::string body_of(const std::string& title, const std::string& html);
std::string page_of(const std::string& title, const std::string& html);

/// A table of a batch's rows, and after it each one's analysis.
class BatchPage {
 public:
  /// `json` is the row's result, and `html` its `analysis_html` unless there was an error.
  void add(const api::Row& row, const api::Json& json, const std::string& html);
  std::string html() const;

 private:
  struct Line {
    std::string title;
    api::Json json;
  };

  std::vector<Line> lines_;
  std::string sections_;
};

}  // namespace ramify::report

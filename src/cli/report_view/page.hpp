// Analyses as one HTML page, which has no script and loads nothing.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/batch.hpp"
#include "cli/report.hpp"
#include "cli/report_view/view.hpp"

namespace ramify::cli {

/// One analysis.
std::string dossier_html(const api::Instance& problem, const analysis::Findings& findings);

std::string page_of(const std::string& title, const std::string& body_html);

/// A table of a batch's rows, and after it each one's analysis.
class BatchPage {
 public:
  /// `columns` are the JSON fields to show, where the first answer has them.
  explicit BatchPage(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  /// The report's text must be its `dossier_html`, if it has a census.
  void add(const api::Row& row, const Report& report);
  std::string html() const;

 private:
  std::vector<std::string> columns_;
  bool has_answer_ = false;
  std::size_t count_ = 0;
  std::string rows_;
  std::string sections_;
};

}  // namespace ramify::cli

// Prints a batch's reports: as a table, as CSV, or as JSON, an object a line.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "api/batch.hpp"
#include "cli/csv.hpp"
#include "cli/report.hpp"

namespace ramify::cli {

class Sheet {
 public:
  /// The table shows those `columns` that the first answer has, or else each report's summary.
  Sheet(const api::Batch& batch, const Arguments& arguments, std::vector<std::string> columns);

  /// All but CSV is printed at once.
  void add(const api::Row& row, Report& report);
  /// Prints what is left, and returns the highest exit code.
  Exit finish();

 private:
  Json names_of(const api::Row& row) const;
  std::vector<std::string> labels_of(const api::Row& row) const;
  std::string aligned(const std::vector<std::string>& labels) const;
  std::string header();
  std::string table_text(const api::Row& row, const Report& report);
  std::string tally() const;

  const api::Batch& batch_;
  const Arguments& arguments_;
  std::vector<std::string> columns_;
  std::vector<std::string> labels_;  ///< The headings of the columns that tell the rows apart.
  std::vector<std::size_t> widths_;  ///< Of those columns.
  bool has_header_ = false;
  std::string held_;  ///< Rows that came before the columns were known.
  Csv csv_;
  std::array<std::size_t, 5> exits_{};  ///< How many rows had each `Exit`.
  std::size_t rows_ = 0;
  Exit worst_ = Exit::solved;
};

}  // namespace ramify::cli

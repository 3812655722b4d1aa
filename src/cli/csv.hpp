// JSON objects as CSV (RFC 4180) that a spreadsheet reads as it was meant.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "cli/report.hpp"

namespace ramify::cli {

/// A header, and a line for each object. The columns are the fields, in the order in which they first appear.
/// Text that a spreadsheet would run as a formula gets an apostrophe before it. So does a `title` or `position`
/// that it would turn into a date or another number.
class Csv {
 public:
  void add(const Json& row);
  /// The header is known only at the end, so the lines wait for it.
  void print() const;

 private:
  std::vector<std::string> columns_;
  std::deque<std::pair<std::string, std::size_t>> lines_;  ///< Each with its number of cells.
};

}  // namespace ramify::cli

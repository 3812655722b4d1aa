// JSON objects as CSV (RFC 4180) that a spreadsheet reads as it was meant.
#pragma once

#include <string>
#include <vector>

#include "cli/report.hpp"

namespace ramify::cli {

/// A header, and a line for each object. The columns are the fields, in the order in which they first appear.
/// Text that a spreadsheet would run as a formula gets an apostrophe before it. So does a `title` or `position`
/// that it would turn into a date or another number.
std::string csv_of(const std::vector<Json>& rows);

}  // namespace ramify::cli

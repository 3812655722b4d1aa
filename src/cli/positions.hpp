// Runs a verb on one position, or on each of a file's.
#pragma once

#include <functional>
#include <vector>

#include "cli/problem.hpp"
#include "cli/report.hpp"

namespace ramify::cli {

/// `--file`.
std::vector<Option> file_options();

/// Prints each report, and returns the highest exit code. In a file, a bad entry does not stop the rest.
Exit for_each_position(const Arguments& arguments, const std::function<Report(const Problem&)>& answer);

}  // namespace ramify::cli

// Runs a verb on one position, or on each of a file's, or for each value of a parameter.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "api/batch.hpp"
#include "cli/loading.hpp"
#include "cli/report.hpp"

namespace ramify::cli {

/// `--file`, `--sweep` and `--csv`.
std::vector<Option> file_options();

/// Whether the answers are to be the rows of a table, which shows no report's text.
bool is_batch(const Arguments& arguments);

using Question = std::function<Report(const api::Problem&, const api::Request&)>;

struct Tabulation {
  /// The JSON fields that the terminal's table shows in place of the summary, where reports have them.
  std::vector<std::string> columns;
  /// Also gets each row's report, in input order.
  std::function<void(const api::Row&, const Report&)> collect;
};

/// Prints each report, and returns the highest exit code. In a batch, `ask` runs on many threads at once,
/// and a bad entry does not stop the rest.
Exit for_each_position(const api::Rules& rules, const Arguments& arguments, const Question& ask,
                       const Tabulation& tabulation = {});

}  // namespace ramify::cli

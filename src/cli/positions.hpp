// Runs a verb on one position, or on each of a file's, or for each value of a parameter.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/batch.hpp"

namespace ramify::cli {

/// `--file`, `--sweep` and `--csv`.
std::vector<Option> file_options();

/// Whether the answers are to be the rows of a table, which shows no report's `text`.
bool is_batch(const Arguments& arguments);

struct Tabulation {
  /// The JSON fields that the terminal's table shows in place of the summary, where reports have them.
  std::vector<std::string> columns;
  /// Also gets each row's report, in input order.
  Deliver collect;
};

/// Prints each report, and returns the highest exit code. In a batch, `answer` runs on many threads at once,
/// and a bad entry does not stop the rest.
Exit for_each_position(const Arguments& arguments, const Answer& answer, const Tabulation& tabulation = {});
/// The same for a batch, from any loader.
Exit for_each_row(Loader loader, const Arguments& arguments, const Answer& answer, const Tabulation& tabulation = {});

}  // namespace ramify::cli

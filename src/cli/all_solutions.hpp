// `solve --all`: every shortest solution, printed as it is found.
#pragma once

#include <vector>

#include "cli/problem.hpp"
#include "cli/report.hpp"

namespace ramify::cli {

/// `--all` and `--limit`.
std::vector<Option> all_options();

/// Throws `InputError` if those options do not fit the others.
bool wants_all(const Arguments& arguments);

/// Prints the solutions, and returns the report that closes the list. In a batch, the report holds them.
Report list_solutions(Problem problem, const Arguments& arguments);

}  // namespace ramify::cli

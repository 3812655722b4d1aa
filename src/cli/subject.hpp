// What `tree` and `play` work on: a model that is searched, or a table that has the answers already.
#pragma once

#include <vector>

#include "cli/table_problem.hpp"
#include "explore/subject.hpp"

namespace ramify::cli {

/// The options of a model, a budget and a search, and `--table`. MODEL is not required.
std::vector<Option> subject_options();

/// Its table is null unless MODEL or `--table` names one.
TableProblem load_model_or_table(const Arguments& arguments);

explore::Subject subject_of(const TableProblem& problem);

}  // namespace ramify::cli

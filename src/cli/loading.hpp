// From MODEL, POSITION and their options to rules and a problem.
#pragma once

#include <string>
#include <vector>

#include "api/instance.hpp"
#include "cli/options.hpp"

namespace ramify::cli {

/// MODEL's, with `--set`.
api::Rules load_rules(const Arguments& arguments);
api::Rules open_table(const std::string& path, const Arguments& arguments);
/// At POSITION, and after `--after`.
api::Problem bind_problem(const api::Rules& rules, const Arguments& arguments);
api::Problem load_problem(const Arguments& arguments);

/// For `tree` and `play`: the options of a model, a budget and a search, and `--table`. MODEL is not required.
std::vector<Option> subject_options();
/// The problem has a table if MODEL or `--table` names one.
api::Problem load_model_or_table(const Arguments& arguments);

}  // namespace ramify::cli

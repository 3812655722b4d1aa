// `--explain`: the plan of a search, in place of the search.
#pragma once

#include <vector>

#include "cli/report.hpp"

namespace ramify::cli {

std::vector<Option> explain_options();
Report report_plan(const api::Plan& plan);

}  // namespace ramify::cli

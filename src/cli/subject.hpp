// What `tree` and `play` work on.
#pragma once

#include <vector>

#include "cli/problem.hpp"
#include "explore/subject.hpp"

namespace ramify::cli {

/// The options of a model, a budget and a search.
std::vector<Option> subject_options();

/// The problem, with the source of its game values.
explore::Subject subject_of(const Problem& problem, const Arguments& arguments);

}  // namespace ramify::cli

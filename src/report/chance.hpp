// The words for the results of rules with chance.
#pragma once

#include <ramify/api/results.hpp>
#include <string>

namespace ramify::report {

/// A line for each move, if they were asked for.
std::string prospects_text(const api::Answer& answer);
/// What best play gives. Empty if the search was stopped.
std::string verdict_text(const api::Answer& answer);
/// One line on how the positions stand.
std::string census_text(const chance::Census& census, bool game);
/// A whole report, which with chance is these three. Empty if it was stopped.
std::string chance_text(const api::Analysis& analysis);

}  // namespace ramify::report

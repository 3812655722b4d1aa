// The words for the results of rules with chance.
#pragma once

#include <string>

#include "cli/report.hpp"

namespace ramify::cli {

/// The summary, the text and what is shown before it. The answer must outlive the report.
void word_prospect(const api::Answer& answer, Report& report);
/// A line for each move, if they were asked for.
std::string prospects_text(const api::Answer& answer);
/// One line on how the positions stand.
std::string census_text(const chance::Census& census, bool game);
/// The moves of a position, each with its outcomes, from their JSON.
std::string outcomes_text(const Json& moves);

}  // namespace ramify::cli

// Prints the results of rules with chance.
#pragma once

#include <string>

#include "cli/report.hpp"

namespace ramify::cli {

/// The summary, the text and what is shown before it. The answer must outlive the report.
void word_prospect(const api::Answer& answer, Report& report);
/// The moves of a position, each with its outcomes, from their JSON.
std::string outcomes_text(const Json& moves);

}  // namespace ramify::cli

// Reports a solved puzzle or game.
#pragma once

#include "cli/report.hpp"

namespace ramify::cli {

Report report_answer(api::Answer answer, const api::Request& request);

}  // namespace ramify::cli

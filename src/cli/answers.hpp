// Reports a solved puzzle or game, for people and as JSON.
#pragma once

#include <string>

#include "cli/problem.hpp"
#include "cli/report.hpp"
#include "notation/play.hpp"

namespace ramify::cli {

/// Replays the solution against the rules first. With `json`, the text is left out.
Report report_puzzle(const Problem& problem, const PuzzleAnswer& answer, bool json);
Report report_game(const Problem& problem, const GameAnswer& answer, const GameQuestion& question, bool json);

/// Numbered moves, each with the position after it. Boards stand side by side.
std::string play_text(const Problem& problem, const Play& play);

}  // namespace ramify::cli

// Positions and plays for the terminal. The text is safe to print as it is: its only control codes are our colours.
#pragma once

#include <string>

#include "api/instance.hpp"

namespace ramify::cli {

/// Each line is indented and ended.
std::string board_text(const api::Problem& problem, const api::Position& position);
/// The model, the start and the goal as they were understood.
std::string heading_text(const api::Problem& problem);
/// Numbered moves, each with the position after it. Boards stand side by side.
void print_play(const api::Problem& problem, const api::Play& play);

}  // namespace ramify::cli

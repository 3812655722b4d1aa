// Positions as pictures.
#pragma once

#include <ramify/api/problem.hpp>
#include <string>

namespace ramify::api {

/// A whole SVG picture: the board with its coordinates, and the rest of the position below it.
std::string board_svg(const Problem& problem, const Position& position);

}  // namespace ramify::api

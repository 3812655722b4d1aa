// Positions as pictures, and as a page's script takes them.
#pragma once

#include <ramify/api/problem.hpp>
#include <string>

#include "api/record.hpp"
#include "explore/frames.hpp"

namespace ramify::api {

/// A whole SVG picture: the board with its coordinates, and the rest of the position below it.
std::string board_svg(const Problem& problem, const Position& position);

/// A `Frame` and a `Film` of draw/page/pieces.js. The film's artwork covers all that `frames` has placed.
Json frame_json(explore::Frames& frames, const std::string& label, const Position& position);
Json film_json(explore::Frames& frames, const Play& play);

}  // namespace ramify::api

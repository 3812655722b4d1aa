// The SVG elements of a board's parts. A piece is drawn about the centre of its first square.
#pragma once

#include <string>

#include "draw/board.hpp"
#include "draw/layout.hpp"

namespace ramify::figure {

Size pitch_of(const Board& board);
Point centre_of(const Board& board, std::size_t square);
/// Without the coordinates.
Size extent_of(const Board& board);
/// How far the coordinates reach to the left and below.
Size margins_of(const Board& board);

/// A path around one square, about its centre.
std::string outline_of(const Board& board);
std::string piece_svg(const Board& board, const Piece& piece);
/// What lies under the pieces, what lies over them, and the coordinates.
std::string ground_svg(const Board& board);
std::string overlay_svg(const Board& board);
std::string labels_svg(const Board& board);

}  // namespace ramify::figure

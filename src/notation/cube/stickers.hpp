// A position as its stickers: read, written, and drawn as a net.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "draw/board.hpp"
#include "notation/cube/cube.hpp"

namespace ramify::cube {

/// A scramble, the stickers or the pieces, whichever the text is, as the cube is then held. Throws `InputError`.
/// The cube may be one that cannot be solved, but all its pieces exist.
Cube read_position(std::string_view text, Order order);

/// A letter a sticker, for the face where it belongs.
std::string write_stickers(const Cube& cube, Order order);
std::vector<std::string> draw_net(const Cube& cube, Order order, bool colour);
/// On a net that is four faces wide.
std::vector<figure::Piece> net_stickers(const Cube& cube, Order order);

}  // namespace ramify::cube

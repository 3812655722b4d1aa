// A square of a board in a game's own pixels.
#pragma once

#include <array>
#include <cstddef>
#include <string>

namespace ramify::figure {

inline constexpr std::size_t sprite_side = 5;

/// Colours as `#rrggbb`, in reading order.
using Sprite = std::array<std::string, sprite_side * sprite_side>;

/// SVG elements that fill a square of that side about (0, 0).
std::string sprite_svg(const Sprite& sprite, double side);

}  // namespace ramify::figure

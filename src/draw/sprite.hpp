// A board's squares in a game's own pixels.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace ramify::figure {

inline constexpr std::size_t sprite_side = 5;

/// Colours as `#rrggbb`, in reading order.
using Sprite = std::array<std::string, sprite_side * sprite_side>;
/// The sprite of each of a board's marks.
using Sprites = std::function<Sprite(std::string_view mark)>;

/// For each colour, an SVG path around its pixels, which are one unit wide.
std::map<std::string, std::string> outlines_of(const Sprite& sprite);

/// The sprites of one SVG picture, each of which is written once.
class SpriteSheet {
 public:
  /// An element that draws the sprite with its corner at (x, y), in squares.
  std::string use(const Sprite& sprite, std::size_t x, std::size_t y);
  /// What those elements refer to. An id follows from its sprite, so the pictures of one page cannot clash.
  std::string definitions() const;

 private:
  std::map<Sprite, std::string> ids_;
};

}  // namespace ramify::figure

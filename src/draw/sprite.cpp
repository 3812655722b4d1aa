#include "draw/sprite.hpp"

#include <fmt/format.h>
#include <xxhash.h>

namespace ramify::figure {

std::map<std::string, std::string> outlines_of(const Sprite& sprite) {
  std::map<std::string, std::string> paths;
  for (std::size_t begin = 0, end = 1; begin < sprite.size(); begin = end++) {
    while (end % sprite_side != 0 && sprite.at(end) == sprite.at(begin)) ++end;
    paths[sprite.at(begin)] +=
        fmt::format("M{0} {1}h{2}v1h-{2}z", begin % sprite_side, begin / sprite_side, end - begin);
  }
  return paths;
}

std::string SpriteSheet::use(const Sprite& sprite, std::size_t x, std::size_t y) {
  std::string& id = ids_[sprite];
  if (id.empty()) {
    std::string pixels;
    for (const std::string& colour : sprite) pixels += colour;
    id = fmt::format("s{:x}", XXH3_64bits(pixels.data(), pixels.size()));
  }
  return fmt::format(R"(<use xlink:href="#{}" x="{}" y="{}"/>)", id, x, y);
}

std::string SpriteSheet::definitions() const {
  std::string text;
  for (const auto& [sprite, id] : ids_) {
    text +=
        fmt::format(R"svg(<g id="{}" transform="scale({})" shape-rendering="crispEdges">)svg", id, 1.0 / sprite_side);
    for (const auto& [colour, path] : outlines_of(sprite))
      text += fmt::format(R"(<path fill="{}" d="{}"/>)", colour, path);
    text += "</g>\n";
  }
  return text;
}

}  // namespace ramify::figure

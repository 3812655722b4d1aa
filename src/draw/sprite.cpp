#include "draw/sprite.hpp"

#include <fmt/format.h>

#include <map>

namespace ramify::figure {

std::string sprite_svg(const Sprite& sprite, double side) {
  std::map<std::string, std::string> paths;
  for (std::size_t begin = 0, end = 1; begin < sprite.size(); begin = end++) {
    while (end % sprite_side != 0 && sprite.at(end) == sprite.at(begin)) ++end;
    paths[sprite.at(begin)] +=
        fmt::format("M{0} {1}h{2}v1h-{2}z", begin % sprite_side, begin / sprite_side, end - begin);
  }
  std::string svg = fmt::format(R"svg(<g transform="translate({0} {0}) scale({1})" shape-rendering="crispEdges">)svg",
                                -side / 2, side / sprite_side);
  for (const auto& [colour, path] : paths) svg += fmt::format(R"(<path fill="{}" d="{}"/>)", colour, path);
  return svg + "</g>";
}

}  // namespace ramify::figure

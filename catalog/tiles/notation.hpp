// Sliding tiles as people write them.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace ramify::catalog::tiles {

struct Layout {
  std::vector<std::size_t> tiles;  ///< Row by row. Each number below their count occurs once, and 0 is the blank.
  std::size_t width = 0;           ///< 0 if the text does not show it.
};

/// `what` names the text in an error: "the position".
Layout read_layout(std::string_view text, std::string_view what);

}  // namespace ramify::catalog::tiles

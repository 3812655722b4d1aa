// Sliding tiles as people write them.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace ramify::tiles {

struct Layout {
  std::vector<std::size_t> tiles;  ///< Row by row. Each number below their count occurs once, and 0 is the blank.
  std::size_t width = 0;           ///< 0 if the text does not show it.
  /// From a size line, which does not say which of them is the width.
  std::optional<std::pair<std::size_t, std::size_t>> sides;
};

/// `what` names the text in an error: "the position".
Layout read_layout(std::string_view text, std::string_view what);

}  // namespace ramify::tiles

#include "catalog/sokoban/layout.hpp"

#include <algorithm>
#include <utility>

namespace ramify::sokoban {

Layout::Layout(const Maze& maze) {
  std::size_t left = maze.width;
  std::size_t right = 0;
  std::size_t top = maze.floor.size();
  std::size_t bottom = 0;
  for (Square square = 0; square < maze.floor.size(); ++square) {
    if (!maze.floor[square]) continue;
    left = std::min(left, square % maze.width);
    right = std::max(right, square % maze.width);
    top = std::min(top, square / maze.width);
    bottom = square / maze.width;
  }
  width = right - left + 2;
  for (Square square = 0; square + 1 < width * (bottom - top + 1); ++square) {
    const Square from = ((top + (square / width)) * maze.width) + left + (square % width);
    origin.push_back(from);
    floor.push_back(maze.floor[from]);
    if (maze.targets[from]) targets.push_back(square);
    if (maze.boxes[from]) boxes.push_back(square);
    if (from == maze.player) player = square;
  }
}

std::vector<std::vector<Square>> Layout::symmetries() const {
  const std::size_t columns = width - 1;
  const std::size_t rows = (size() + 1) / width;
  std::vector<std::vector<Square>> kept;
  for (unsigned kind = 1; kind < (rows == columns ? 8U : 4U); ++kind) {
    std::vector<Square> image(size());
    bool keeps_floor = true;
    for (Square square = 0; square < size(); ++square) {
      if (!floor[square]) continue;
      std::size_t x = (kind & 1) != 0 ? columns - 1 - (square % width) : square % width;
      std::size_t y = (kind & 2) != 0 ? rows - 1 - (square / width) : square / width;
      if ((kind & 4) != 0) std::swap(x, y);
      image[square] = (y * width) + x;
      keeps_floor = keeps_floor && floor[image[square]];
    }
    const auto keeps = [&](const std::vector<Square>& set) {
      return std::ranges::all_of(set, [&](Square square) { return std::ranges::binary_search(set, image[square]); });
    };
    if (keeps_floor && keeps(targets) && keeps(boxes)) kept.push_back(std::move(image));
  }
  return kept;
}

}  // namespace ramify::sokoban

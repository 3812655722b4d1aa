#include "notation/sokoban/maze.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace ramify::sokoban {

Maze::Maze(std::string_view picture) {
  const std::vector<std::string_view> rows = split_lines(picture);
  for (const std::string_view row : rows) width = std::max(width, row.size());
  for (const std::string_view row : rows) {
    for (std::size_t x = 0; x < width; ++x) {
      const char symbol = x < row.size() ? row[x] : ' ';
      if (is_one_of(symbol, player_symbols)) player = floor.size();
      floor.push_back(symbol != '#' && symbol != ' ');
      targets.push_back(is_one_of(symbol, target_symbols));
      boxes.push_back(is_one_of(symbol, box_symbols));
    }
  }
}

void Maze::take(Step step) {
  player += step;
  if (!boxes[player]) return;
  boxes[player] = false;
  boxes[player + step] = true;
}

std::vector<std::size_t> Maze::walks_to(Square end) const {
  std::vector<std::size_t> lengths(floor.size(), no_walk);
  lengths[end] = 0;
  std::vector<Square> reached{end};
  for (std::size_t done = 0; done < reached.size(); ++done) {
    for (const Step step : steps()) {
      const Square next = reached[done] + step;
      if (!is_free(next) || lengths[next] != no_walk) continue;
      lengths[next] = lengths[reached[done]] + 1;
      reached.push_back(next);
    }
  }
  return lengths;
}

}  // namespace ramify::sokoban

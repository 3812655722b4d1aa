#include "notation/sokoban/position.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "notation/notation.hpp"

namespace ramify::sokoban {

bool counts_moves(const rules::Program& program) { return notation::setting_of(program, "metric") == "moves"; }

Maze maze_of(const rules::Program& program, const detail::Key& position) {
  const rules::Board& board = program.board();
  const rules::CellSet boxes = program.get(position, "boxes").cells();
  const rules::CellSet reach = program.get(position, "reach").cells();
  const rules::CellSet rim =
      board.row(0) | board.row(board.height() - 1) | board.column(0) | board.column(board.width() - 1);
  const rules::CellSet floor = program.constant("floor").cells() - rim;
  const rules::CellSet& targets = program.constant("targets").cells();
  const rules::CellSet home = reach & board.marked(player_symbols);
  if ((reach & floor).empty() || !(home - floor).empty()) throw InputError("the player is not within the walls");

  Maze maze;
  maze.width = static_cast<std::size_t>(board.width());
  maze.player = (home.empty() ? reach & floor : home).places().front();
  for (Square square = 0; square < board.places(); ++square) {
    maze.floor.push_back(floor.contains(square));
    maze.targets.push_back(targets.contains(square));
    maze.boxes.push_back(boxes.contains(square));
  }
  return maze;
}

detail::Key position_of(const rules::Program& program, const Maze& maze) {
  const std::vector<std::size_t> walks = maze.walks_to(maze.player);
  const std::size_t longest_free_walk = counts_moves(program) ? 0 : walks.size();
  rules::CellSet boxes;
  rules::CellSet reach;
  for (Square square = 0; square < walks.size(); ++square) {
    if (maze.boxes[square]) boxes.insert(square);
    if (walks[square] <= longest_free_walk) reach.insert(square);
  }
  return program.with(program.with(program.start(), "boxes", boxes), "reach", reach);
}

}  // namespace ramify::sokoban

#include "notation/cube/position.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace ramify::cube {
namespace {

/// The rules' arrays for an orbit. The pocket cube's leave out the last corner, which is held still.
struct Variables {
  const Orbit& orbit;
  std::string_view piece;
  std::string_view turn;
  unsigned size;
};

std::vector<Variables> variables_of(Order order) {
  if (order == Order::pocket) return {{corners(), "corner", "twist", 7}};
  return {{corners(), "corner", "twist", 8}, {edges(), "edge", "flip", 12}};
}

rules::Value list_of(const std::array<std::uint8_t, 12>& numbers, unsigned size) {
  return std::vector<rules::Value>(numbers.begin(), numbers.begin() + size);
}

}  // namespace

Cube cube_of(const rules::Program& program, const detail::Key& position, Order order) {
  Cube cube;
  for (const Variables& variables : variables_of(order)) {
    Pieces pieces = pieces_of(cube, variables.orbit);
    const Pieces solved = pieces;
    const rules::Value piece = program.get(position, variables.piece);
    const rules::Value turn = program.get(position, variables.turn);
    for (unsigned place = 0; place < variables.size; ++place) {
      pieces.piece[place] = static_cast<std::uint8_t>(piece[place].number());
      pieces.turn[place] = static_cast<std::uint8_t>(turn[place].number());
    }
    if (!std::ranges::is_permutation(pieces.piece, solved.piece) ||
        std::ranges::max(pieces.turn) >= variables.orbit.sides) {
      throw InputError(fmt::format("{} and {} hold what no cube has, so this notation cannot write them",
                                   variables.piece, variables.turn));
    }
    put_pieces(cube, variables.orbit, pieces);
  }
  return cube;
}

detail::Key key_of(const rules::Program& program, const Cube& cube, Order order) {
  detail::Key key = program.start();
  for (const Variables& variables : variables_of(order)) {
    const Pieces pieces = pieces_of(cube, variables.orbit);
    key = program.with(key, variables.piece, list_of(pieces.piece, variables.size));
    key = program.with(key, variables.turn, list_of(pieces.turn, variables.size));
  }
  return key;
}

}  // namespace ramify::cube

#include "catalog/cube/notation.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "catalog/cube/scramble.hpp"
#include "catalog/cube/stickers.hpp"
#include "support/text.hpp"

namespace ramify::catalog::cube {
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

/// The turn as legal moves, where the rules leave some amounts out: R2 is R R in the quarter-turn metric.
std::string spell(unsigned move, const std::vector<rules::LegalMove>& legal) {
  for (unsigned times = 1; times <= 3; ++times) {
    for (unsigned quarters = 1; quarters <= 3; ++quarters) {
      const std::string label = label_of(move - (move % 3) + quarters - 1);
      if (times * quarters % 4 != (move % 3) + 1) continue;
      if (std::ranges::count(legal, label, &rules::LegalMove::label) > 0) return join(std::vector(times, label), " ");
    }
  }
  return label_of(move);
}

}  // namespace

Cube Notation::cube_of(const rules::Program& program, const Key& position) const {
  Cube cube;
  for (const Variables& variables : variables_of(order_)) {
    Pieces pieces = pieces_of(cube, variables.orbit);
    const rules::Value piece = program.get(position, variables.piece);
    const rules::Value turn = program.get(position, variables.turn);
    for (unsigned place = 0; place < variables.size; ++place) {
      pieces.piece[place] = static_cast<std::uint8_t>(piece[place].number());
      pieces.turn[place] = static_cast<std::uint8_t>(turn[place].number());
    }
    put_pieces(cube, variables.orbit, pieces);
  }
  return cube;
}

Key Notation::key_of(const rules::Program& program, const Cube& cube) const {
  Key key = program.start();
  for (const Variables& variables : variables_of(order_)) {
    const Pieces pieces = pieces_of(cube, variables.orbit);
    key = program.with(key, variables.piece, list_of(pieces.piece, variables.size));
    key = program.with(key, variables.turn, list_of(pieces.turn, variables.size));
  }
  return key;
}

Key Notation::start(const rules::Program& program, PositionText position) const {
  return key_of(program, read_position(position.value_or(""), order_));
}

std::string Notation::labels(const rules::Program& program, const Key& from, std::string_view moves) const {
  const std::vector<rules::LegalMove> legal = program.moves(from);
  std::vector<std::string> turns;
  for (const unsigned move : read_scramble(moves, order_).moves) turns.push_back(spell(move, legal));
  return join(turns, " ");
}

Key Notation::regrip(const rules::Program& program, Key reached, std::string_view moves) const {
  return key_of(program, as_held(cube_of(program, reached) * read_scramble(moves, order_).rotation, order_));
}

bool Notation::names(const rules::Program& program, const Key& position, std::string_view text) const {
  return start(program, text) == position;
}

std::string Notation::write(const rules::Program& program, const Key& position) const {
  return write_stickers(cube_of(program, position), order_);
}

std::vector<std::string> Notation::draw(const rules::Program& program, const Key& position, bool colour) const {
  return draw_net(cube_of(program, position), order_, colour);
}

std::optional<rules::Setting> Notation::transcribe(const rules::Program& program, const std::vector<Key>& path) const {
  if (path.size() < 2) return std::nullopt;
  std::vector<std::string> turns;
  for (std::size_t step = 1; step < path.size(); ++step) {
    // Asking the rules would take as long as the search did. The corners tell any face turn from the others.
    const Cube turn = inverse(cube_of(program, path[step - 1])) * cube_of(program, path[step]);
    for (unsigned move = 0; move < move_count; ++move) {
      if (pieces_of(face_turn(move), corners()).piece == pieces_of(turn, corners()).piece)
        turns.push_back(label_of(move));
    }
  }
  return rules::Setting{"turns", join(turns, " ")};
}

std::optional<PuzzleAnswer> Notation::refute(const Task& task) const {
  PuzzleAnswer answer;
  answer.status = Status::unsolvable;
  answer.reason = impossibility(cube_of(*task.program, task.start), order_);
  if (answer.reason.empty()) return std::nullopt;
  return answer;
}

}  // namespace ramify::catalog::cube

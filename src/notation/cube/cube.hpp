// The cube as a permutation of its 54 stickers, and as pieces. The pocket cube is its corners.
// Stickers are numbered face by face in the order URFDLB, and row by row as the net shows them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace ramify::cube {

/// Stickers along an edge.
enum class Order : std::uint8_t { pocket = 2, rubik = 3 };

inline constexpr std::string_view face_names = "URFDLB";
inline constexpr unsigned sticker_count = 54;
/// A face turn's number is three times its face, plus its clockwise quarters less one, as in the rules.
inline constexpr unsigned move_count = 18;

constexpr unsigned undoing(unsigned move) { return move + 2 - (2 * (move % 3)); }
constexpr unsigned face_of(unsigned sticker) { return sticker / 9; }
std::string label_of(unsigned move);

/// A position, or the turn, rotation or reflection that makes it from the solved cube.
struct Cube {
  /// For each place, the home of the sticker that is there.
  std::array<std::uint8_t, sticker_count> home = [] {
    std::array<std::uint8_t, sticker_count> solved{};
    for (std::uint8_t place = 0; place < sticker_count; ++place) solved[place] = place;
    return solved;
  }();

  friend bool operator==(const Cube&, const Cube&) = default;
  /// `a`, then `b`.
  friend Cube operator*(const Cube& a, const Cube& b) {
    Cube both;
    for (unsigned place = 0; place < sticker_count; ++place) both.home[place] = a.home[b.home[place]];
    return both;
  }
};

Cube inverse(const Cube& cube);
/// The same pattern, carried through a rotation or reflection.
Cube image(const Cube& cube, const Cube& symmetry);

/// A clockwise quarter turn, as seen from `face`, of the layers from `first` to `last`. The face is layer 0.
Cube quarter_turn(unsigned face, int first, int last);
const Cube& face_turn(unsigned move);
Cube after(Cube cube, std::span<const unsigned> moves);

inline constexpr unsigned symmetry_count = 48;
/// The first 16 keep the up-down axis; 0 is the identity, and 16 and 32 bring each other axis there. The even
/// ones are rotations.
const std::array<Cube, symmetry_count>& symmetries();

/// The rotation that puts the pieces which the rules hold still where this cube has them: the centres, or the
/// pocket cube's DBL corner.
const Cube& grip_of(const Cube& cube, Order order);
/// The cube with its colours named afresh, so that those pieces are at home.
Cube as_held(const Cube& cube, Order order);

/// The corners or the edges. A piece's name lists its faces, clockwise for a corner.
struct Orbit {
  std::string_view noun;
  unsigned pieces;
  unsigned sides;
  std::array<std::string_view, 12> names;
  std::array<std::array<std::uint8_t, 3>, 12> stickers;  ///< By piece, in the order of its name.
  std::array<std::uint8_t, sticker_count> piece_of;
  std::array<std::uint8_t, sticker_count> side_of;
};
const Orbit& corners();
const Orbit& edges();

/// By place: the piece there, and on which of the place's sides the piece's first sticker lies.
struct Pieces {
  std::array<std::uint8_t, 12> piece;
  std::array<std::uint8_t, 12> turn;
};
Pieces pieces_of(const Cube& cube, const Orbit& orbit);
void put_pieces(Cube& cube, const Orbit& orbit, const Pieces& pieces);

/// Why no turns can solve the cube, or nothing if some can.
std::string impossibility(const Cube& cube, Order order);

}  // namespace ramify::cube

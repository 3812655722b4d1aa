// Every turn and symmetry is derived from where the stickers lie in space.
#include "notation/cube/cube.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "support/text.hpp"

namespace ramify::cube {
namespace {

/// x to the right, y up and z to the front. Pieces are 2 wide, so stickers lie 3 from the middle.
struct Vector {
  int x;
  int y;
  int z;

  Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
  Vector operator*(int factor) const { return {x * factor, y * factor, z * factor}; }
  int dot(const Vector& other) const { return (x * other.x) + (y * other.y) + (z * other.z); }
  Vector cross(const Vector& v) const { return {(y * v.z) - (z * v.y), (z * v.x) - (x * v.z), (x * v.y) - (y * v.x)}; }
};

constexpr std::array<Vector, 6> outward{{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}, {-1, 0, 0}, {0, 0, -1}}};
constexpr std::array<Vector, 6> down_the_net{{{0, 0, 1}, {0, -1, 0}, {0, -1, 0}, {0, 0, -1}, {0, -1, 0}, {0, -1, 0}}};

Vector along_the_net(unsigned face) { return outward[face].cross(down_the_net[face]); }

Vector point_of(unsigned sticker) {
  const unsigned face = face_of(sticker);
  const int row = static_cast<int>(sticker / 3 % 3) - 1;
  const int column = static_cast<int>(sticker % 3) - 1;
  return (outward[face] * 3) + (down_the_net[face] * (2 * row)) + (along_the_net(face) * (2 * column));
}

std::uint8_t sticker_at(const Vector& point) {
  unsigned face = 0;
  while (point.dot(outward.at(face)) != 3) ++face;
  const int from_centre = ((3 * point.dot(down_the_net[face])) + point.dot(along_the_net(face))) / 2;
  return static_cast<std::uint8_t>(static_cast<int>(9 * face) + 4 + from_centre);
}

Cube moved_by(const auto& map) {
  Cube cube;
  for (std::uint8_t sticker = 0; sticker < sticker_count; ++sticker)
    cube.home[sticker_at(map(point_of(sticker)))] = sticker;
  return cube;
}

Orbit make_orbit(std::string_view noun, std::initializer_list<std::string_view> names) {
  Orbit orbit{noun, 0, static_cast<unsigned>(names.begin()->size()), {}, {}, {}, {}};
  for (const std::string_view name : names) {
    Vector middle{};
    for (const char face : name) middle = middle + (outward[face_names.find(face)] * 2);
    for (unsigned side = 0; side < orbit.sides; ++side) {
      const std::uint8_t sticker = sticker_at(middle + outward[face_names.find(name[side])]);
      orbit.stickers[orbit.pieces][side] = sticker;
      orbit.piece_of[sticker] = static_cast<std::uint8_t>(orbit.pieces);
      orbit.side_of[sticker] = static_cast<std::uint8_t>(side);
    }
    orbit.names[orbit.pieces++] = name;
  }
  return orbit;
}

unsigned total_turn(const Cube& cube, const Orbit& orbit) {
  const Pieces pieces = pieces_of(cube, orbit);
  return std::accumulate(pieces.turn.begin(), pieces.turn.end(), 0U) % orbit.sides;
}

bool is_odd(const Cube& cube, const Orbit& orbit) {
  const Pieces pieces = pieces_of(cube, orbit);
  bool odd = false;
  for (unsigned a = 0; a < orbit.pieces; ++a) {
    for (unsigned b = 0; b < a; ++b) odd = odd != (pieces.piece[b] > pieces.piece[a]);
  }
  return odd;
}

}  // namespace

std::string label_of(unsigned move) { return face_names[move / 3] + std::string(std::array{"", "2", "'"}[move % 3]); }

Cube inverse(const Cube& cube) {
  Cube undone;
  for (std::uint8_t place = 0; place < sticker_count; ++place) undone.home[cube.home[place]] = place;
  return undone;
}

Cube image(const Cube& cube, const Cube& symmetry) { return inverse(symmetry) * cube * symmetry; }

Cube quarter_turn(unsigned face, int first, int last) {
  const Vector axis = outward[face];
  return moved_by([&](const Vector& point) {
    const int layer = 1 - (point.dot(axis) / 2);
    return layer < first || layer > last ? point : (axis * point.dot(axis)) + point.cross(axis);
  });
}

const Cube& face_turn(unsigned move) {
  static const std::array<Cube, move_count> turns = [] {
    std::array<Cube, move_count> all;
    for (unsigned i = 0; i < move_count; ++i) all[i] = (i % 3 == 0 ? Cube{} : all[i - 1]) * quarter_turn(i / 3, 0, 0);
    return all;
  }();
  return turns[move];
}

Cube after(Cube cube, std::span<const unsigned> moves) {
  for (const unsigned move : moves) cube = cube * face_turn(move);
  return cube;
}

const std::array<Cube, symmetry_count>& symmetries() {
  static const std::array<Cube, symmetry_count> group = [] {
    std::array<Cube, symmetry_count> all;
    unsigned size = 1;
    const auto widen = [&](unsigned times, const Cube& step) {
      for (unsigned i = size; i < size * times; ++i) all[i] = step * all[i - size];
      size *= times;
    };
    widen(2, moved_by([](const Vector& v) { return Vector{-v.x, v.y, v.z}; }));
    widen(4, quarter_turn(0, 0, 2));
    widen(2, moved_by([](const Vector& v) { return Vector{-v.x, -v.y, v.z}; }));
    widen(3, moved_by([](const Vector& v) { return Vector{v.y, v.z, v.x}; }));
    return all;
  }();
  return group;
}

const Cube& grip_of(const Cube& cube, Order order) {
  const auto& corner = corners().stickers[7];
  const auto still =
      order == Order::rubik ? std::array<unsigned, 2>{4, 13} : std::array<unsigned, 2>{corner[0], corner[1]};
  for (unsigned i = 0; i < symmetry_count; i += 2) {
    const Cube& rotation = symmetries()[i];
    if (std::ranges::all_of(still, [&](unsigned place) { return rotation.home[place] == cube.home[place]; }))
      return rotation;
  }
  throw std::logic_error("the cube's stickers have come off their pieces");
}

Cube as_held(const Cube& cube, Order order) { return inverse(grip_of(cube, order)) * cube; }

const Orbit& corners() {
  static const Orbit orbit = make_orbit("corner", {"URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DRB", "DBL"});
  return orbit;
}

const Orbit& edges() {
  static const Orbit orbit =
      make_orbit("edge", {"UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"});
  return orbit;
}

Pieces pieces_of(const Cube& cube, const Orbit& orbit) {
  Pieces pieces{};
  for (unsigned place = 0; place < orbit.pieces; ++place) {
    const unsigned first = cube.home[orbit.stickers[place][0]];
    pieces.piece[place] = orbit.piece_of[first];
    pieces.turn[place] = static_cast<std::uint8_t>(orbit.side_of[first] == 0 ? 0 : orbit.sides - orbit.side_of[first]);
  }
  return pieces;
}

void put_pieces(Cube& cube, const Orbit& orbit, const Pieces& pieces) {
  for (unsigned place = 0; place < orbit.pieces; ++place) {
    for (unsigned side = 0; side < orbit.sides; ++side) {
      cube.home[orbit.stickers[place][(side + pieces.turn[place]) % orbit.sides]] =
          orbit.stickers[pieces.piece[place]][side];
    }
  }
}

std::string impossibility(const Cube& cube, Order order) {
  std::vector<std::string> faults;
  if (const unsigned twist = total_turn(cube, corners()); twist != 0) {
    faults.push_back(fmt::format("a corner is twisted {}clockwise (every turn keeps the corners' total twist)",
                                 twist == 1 ? "" : "anti"));
  }
  if (order == Order::rubik && total_turn(cube, edges()) != 0) {
    faults.emplace_back("an edge is flipped (every turn flips an even number of edges)");
  }
  if (order == Order::rubik && is_odd(cube, corners()) != is_odd(cube, edges())) {
    faults.emplace_back("a pair of pieces is swapped (every turn keeps the parity of corners and edges together)");
  }
  return join(faults, ", and ");
}

}  // namespace ramify::cube

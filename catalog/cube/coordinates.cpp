// Each table is filled by turning real cubes: one for each value, found by walking out from the solved cube.
#include "catalog/cube/coordinates.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace ramify::cube {
namespace {

using detail::take_move;
using Coordinate = unsigned (*)(const Cube&);
using Row = std::array<std::uint16_t, move_count>;

constexpr MoveSet all_moves = (MoveSet{1} << move_count) - 1;

/// The last piece's turn follows from the others'.
unsigned rank_turns(const Pieces& pieces, const Orbit& orbit) {
  unsigned rank = 0;
  for (unsigned place = 0; place + 1 < orbit.pieces; ++place) rank = (rank * orbit.sides) + pieces.turn[place];
  return rank;
}

/// Numbers the sets of a given size among the first `places` places.
unsigned rank_set(unsigned places, const auto& is_in) {
  unsigned rank = 0;
  std::array<unsigned, 13> choose{1};  // A row of Pascal's triangle.
  for (unsigned place = 0, members = 0; place < places; ++place) {
    if (is_in(place)) rank += choose[++members];
    for (unsigned k = 4; k > 0; --k) choose[k] += choose[k - 1];
  }
  return rank;
}

unsigned rank_order(const Pieces& pieces, unsigned begin, unsigned end) {
  unsigned rank = 0;
  for (unsigned place = begin; place < end; ++place) {
    rank *= end - place;
    for (unsigned later = place + 1; later < end; ++later) rank += pieces.piece[later] < pieces.piece[place] ? 1U : 0U;
  }
  return rank;
}

unsigned twist_of(const Cube& cube) { return rank_turns(pieces_of(cube, corners()), corners()); }

unsigned layering_of(const Cube& cube) {
  const Pieces pieces = pieces_of(cube, corners());
  const auto is_lower = [&](unsigned place) { return pieces.piece[place] >= 4; };
  return rank_set(7, [&](unsigned place) { return is_lower(place) == is_lower(7); }) +
         (is_lower(7) ? 0 : layering_count / 2);
}

unsigned edge_pattern_of(const Cube& cube) {
  const Pieces pieces = pieces_of(cube, edges());
  return (2048 * rank_set(12, [&](unsigned place) { return pieces.piece[place] >= 8; })) + rank_turns(pieces, edges());
}

unsigned corner_order_of(const Cube& cube) { return rank_order(pieces_of(cube, corners()), 0, 8); }
unsigned edge_order_of(const Cube& cube) { return rank_order(pieces_of(cube, edges()), 0, 8); }
unsigned middle_order_of(const Cube& cube) { return rank_order(pieces_of(cube, edges()), 8, 12); }

template <unsigned First>
unsigned quartet_of(const Cube& cube) {
  const auto piece = pieces_of(cube, edges()).piece;
  unsigned rank = 0;
  for (unsigned edge = First; edge < First + 4; ++edge) {
    rank = (12 * rank) + static_cast<unsigned>(std::ranges::find(piece, edge) - piece.begin());
  }
  return rank;
}

/// Returns a cube for each value.
std::vector<Cube> fill_moves(std::span<Row> after, Coordinate coordinate, MoveSet moves) {
  std::vector<Cube> examples(after.size());
  std::vector<bool> met(after.size());
  std::vector<unsigned> queue{coordinate({})};
  met[queue.front()] = true;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const unsigned from = queue[next];
    for (MoveSet left = moves; left != 0;) {
      const unsigned move = take_move(left);
      const Cube cube = examples[from] * face_turn(move);
      const unsigned to = coordinate(cube);
      after[from][move] = static_cast<std::uint16_t>(to);
      if (met[to]) continue;
      met[to] = true;
      examples[to] = cube;
      queue.push_back(to);
    }
  }
  return examples;
}

void fill_with_images(std::span<Row> after, auto& images, Coordinate coordinate) {
  const std::vector<Cube> examples = fill_moves(after, coordinate, all_moves);
  for (std::size_t value = 0; value < examples.size(); ++value) {
    for (unsigned symmetry = 0; symmetry < axis_symmetries; ++symmetry) {
      images[value][symmetry] = static_cast<std::uint16_t>(coordinate(image(examples[value], symmetries()[symmetry])));
    }
  }
}

std::uint16_t number_of(const Cube& symmetry) {
  return static_cast<std::uint16_t>(std::ranges::find(symmetries(), symmetry) - symmetries().begin());
}

void fill_symmetries(Coordinates& tables) {
  for (unsigned symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    for (unsigned next = 0; next < axis_symmetries; ++next) {
      tables.product[symmetry][next] = number_of(symmetries()[symmetry] * symmetries()[next]);
    }
    for (unsigned move = 0; move < move_count; ++move) {
      const Cube turn = image(face_turn(move), symmetries()[symmetry]);
      while (face_turn(tables.move_image[symmetry][move]) != turn) ++tables.move_image[symmetry][move];
    }
  }
}

void fill_edge_classes(Coordinates& tables, const Meter& meter) {
  constexpr std::uint32_t unmet = ~std::uint32_t{0};
  tables.class_of.fill(unmet);
  std::vector<Cube> examples;
  const auto classify = [&](const Cube& cube) {
    const std::uint32_t& known = tables.class_of[edge_pattern_of(cube)];
    if (known != unmet) return known;
    for (unsigned symmetry = axis_symmetries; symmetry-- > 0;) {
      tables.class_of[edge_pattern_of(image(cube, inverse(symmetries()[symmetry])))] =
          static_cast<std::uint32_t>((examples.size() * axis_symmetries) + symmetry);
    }
    examples.push_back(cube);
    return known;
  };
  classify({});
  for (std::size_t from = 0; from < examples.size(); ++from) {
    meter.poll();
    for (unsigned move = 0; move < move_count; ++move) {
      tables.class_after.at(from)[move] = classify(examples[from] * face_turn(move));
    }
  }
}

void fill_distances(Coordinates::PairDistances& distance, std::span<const Row> after,
                    std::span<const Row> middle_after) {
  constexpr std::uint8_t unmet = 0xff;
  for (auto& row : distance) row.fill(unmet);
  distance[0][0] = 0;
  std::vector<std::pair<std::uint16_t, std::uint16_t>> queue{{0, 0}};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [order, middle] = queue[next];
    for (MoveSet left = settled_moves; left != 0;) {
      const unsigned move = take_move(left);
      std::uint8_t& known = distance[after[order][move]][middle_after[middle][move]];
      if (known != unmet) continue;
      known = static_cast<std::uint8_t>(distance[order][middle] + 1);
      queue.emplace_back(after[order][move], middle_after[middle][move]);
    }
  }
}

void mark_near(Coordinates& tables, const Placing& placing, std::uint8_t turns) {
  std::uint8_t& known = tables.near_distance[Coordinates::slot_of(placing)];
  known = std::min(known, turns);
  if (turns == Coordinates::near_turns) return;
  for (unsigned move = 0; move < move_count; ++move) mark_near(tables, tables.after(placing, move), turns + 1);
}

}  // namespace

Placing placing_of(const Cube& cube) {
  return {static_cast<std::uint16_t>(corner_order_of(cube)), static_cast<std::uint16_t>(quartet_of<0>(cube)),
          static_cast<std::uint16_t>(quartet_of<4>(cube)), static_cast<std::uint16_t>(quartet_of<8>(cube))};
}

Arrangement arrangement_of(const Cube& cube) {
  return {static_cast<std::uint16_t>(corner_order_of(cube)), static_cast<std::uint16_t>(edge_order_of(cube)),
          static_cast<std::uint16_t>(middle_order_of(cube))};
}

CachedTable cached_coordinates(Meter& meter) {
  const auto fill = [&](std::span<std::uint8_t> bytes) {
    Coordinates& tables = *reinterpret_cast<Coordinates*>(bytes.data());
    fill_symmetries(tables);
    fill_with_images(tables.twist_after, tables.twist_image, twist_of);
    fill_with_images(tables.layering_after, tables.layering_image, layering_of);
    fill_edge_classes(tables, meter);
    fill_moves(tables.corners_after, corner_order_of, all_moves);
    fill_moves(tables.quartet_after, quartet_of<0>, all_moves);
    tables.near_distance.fill(Coordinates::near_turns + 1);
    mark_near(tables, placing_of({}), 0);
    fill_moves(tables.edges_after, edge_order_of, settled_moves);
    fill_moves(tables.middle_after, middle_order_of, settled_moves);
    meter.poll();
    fill_distances(tables.corner_distance, tables.corners_after, tables.middle_after);
    fill_distances(tables.edge_distance, tables.edges_after, tables.middle_after);
  };
  return {{"cube-coordinates", "layout 1", sizeof(Coordinates), TableUse::light}, meter, fill};
}

Axis Coordinates::axis_of(const Cube& cube, unsigned symmetry) const {
  const std::uint32_t found = class_of[edge_pattern_of(image(cube, symmetries()[symmetry]))];
  const unsigned total = product[symmetry][found % axis_symmetries];
  const Cube standard = image(cube, symmetries()[total]);
  return {static_cast<std::uint16_t>(found / axis_symmetries), static_cast<std::uint16_t>(twist_of(standard)),
          static_cast<std::uint8_t>(layering_of(standard)), static_cast<std::uint8_t>(total)};
}

}  // namespace ramify::cube

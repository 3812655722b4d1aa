// Holds the cube's C++ model to its rules files, and its tables to real cubes.
#include <gtest/gtest.h>

#include <memory>
#include <random>
#include <set>
#include <tuple>
#include <vector>

#include "catalog/catalog.hpp"
#include "catalog/cube/axis_table.hpp"
#include "notation/cube/position.hpp"
#include "notation/cube/stickers.hpp"

namespace ramify::cube {
namespace {

void expect_same_moves(const char* name, Order order, unsigned moves) {
  const catalog::Listed listed = catalog::open(name);
  const rules::Program program(listed.source);
  const notation::Notation& notation = *listed.notation;
  std::mt19937 random(1);
  Cube cube;
  for (int step = 0; step < 100; ++step) {
    const Key key = key_of(program, cube, order);
    ASSERT_EQ(program.is_goal(key), write_stickers(cube, order) == write_stickers({}, order));
    ASSERT_EQ(notation.start(program, notation.write(program, key)), key);
    ASSERT_EQ(impossibility(cube, order), "");
    const std::vector<rules::LegalMove> legal = program.moves(key);
    ASSERT_EQ(legal.size(), moves);
    for (unsigned move = 0; move < moves; ++move) {
      ASSERT_EQ(legal[move].label, label_of(move));
      ASSERT_EQ(legal[move].next, key_of(program, cube * face_turn(move), order)) << label_of(move);
    }
    cube = cube * face_turn(static_cast<unsigned>(random() % moves));
  }
}

TEST(CubeModel, MovesAsCubeRulesDo) { expect_same_moves("cube", Order::rubik, 18); }
TEST(CubeModel, MovesAsPocketRulesDo) { expect_same_moves("pocket", Order::pocket, 9); }

auto fields_of(const Axis& axis) { return std::tuple(axis.edge_class, axis.twist, axis.layering); }

TEST(CubeTables, FollowARealCubeAboutEachAxis) {
  Meter meter;
  const CachedTable cached = cached_coordinates(meter);
  const Coordinates& coordinates = *cached.data<Coordinates>();
  const AxisTable table(coordinates, 1, meter);
  std::mt19937 random(2);
  for (unsigned symmetry = 0; symmetry < symmetry_count; symmetry += axis_symmetries) {
    Cube cube;
    Axis axis = coordinates.axis_of(cube, symmetry);
    unsigned distance = 0;
    for (int step = 0; step < 500; ++step) {
      const auto move = static_cast<unsigned>(random() % move_count);
      cube = cube * face_turn(move);
      axis = coordinates.after(axis, move);
      distance = table.distance(axis, distance);
      ASSERT_EQ(fields_of(axis), fields_of(coordinates.axis_of(image(cube, symmetries()[axis.symmetry]), 0)));
      ASSERT_EQ(distance, table.distance(coordinates.axis_of(cube, symmetry)));
    }
  }
}

TEST(CubeTables, HaveThePublishedDistancesToBeingSettled) {
  Meter meter;
  const CachedTable cached = cached_coordinates(meter);
  const Coordinates& coordinates = *cached.data<Coordinates>();
  const AxisTable table(coordinates, 1, meter);
  // Kociemba's counts for his first phase.
  const std::vector<std::size_t> counts{1, 4, 50, 592, 7156};
  std::set<std::vector<unsigned>> seen;
  const auto is_new = [&](const Cube& cube) {
    const Pieces corner = pieces_of(cube, corners());
    const Pieces edge = pieces_of(cube, edges());
    std::vector<unsigned> aspects(12);
    for (unsigned i = 0; i < 12; ++i) aspects[i] = (4U * corner.turn[i]) + (2U * edge.turn[i]) + (edge.piece[i] / 8U);
    return seen.insert(aspects).second;
  };
  std::vector<Cube> reached(1);
  for (unsigned depth = 0; depth < counts.size(); ++depth) {
    std::vector<Cube> next;
    const std::size_t before = seen.size();
    for (const Cube& cube : reached) {
      if (!is_new(cube)) continue;
      ASSERT_EQ(table.distance(coordinates.axis_of(cube, 0)), depth);
      for (unsigned move = 0; move < move_count; ++move) next.push_back(cube * face_turn(move));
    }
    EXPECT_EQ(seen.size() - before, counts[depth]);
    reached = next;
  }
}

}  // namespace
}  // namespace ramify::cube

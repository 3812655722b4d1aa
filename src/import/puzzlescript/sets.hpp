// The sets of cells that translated rules work on: one for each object, and one for each movement of each layer.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "import/puzzlescript/outline.hpp"
#include "import/writer.hpp"

namespace ramify::imports::puzzlescript {

/// Each function that returns text gives an expression that can stand as an operand.
struct Sets {
  Sets(const Game& of, const Outline& within, std::size_t longest_side);

  /// An object's ends in an underscore, as no other name does.
  std::string name(Slot slot, std::size_t value) const;
  /// The names of those that the slot can hold, without 0.
  std::vector<std::string> names(Slot slot, const Values& values) const;
  /// Where the slot holds one of them, of which 0 is none.
  std::string any_of(Slot slot, const Values& values) const { return joined(names(slot, values), " | ", "{}"); }
  std::string matching(const Cell& cell) const;
  /// Where any member of a property is, or every part of an aggregate.
  std::string of(const Name& name) const;
  /// A bit of the number of the rigid group that has set the layer's movement.
  static std::string rigid_bit(std::size_t layer, std::size_t bit);
  std::string rigid_marks(std::size_t layer) const;

  static std::string joined(const std::vector<std::string>& parts, std::string_view sign, std::string_view none);

  const Game& game;
  const Outline& outline;
  std::size_t span;                ///< No side of the level is longer.
  std::vector<std::string> stems;  ///< For each object.
  std::vector<bool> is_rigid;      ///< For each layer: a rigid rule may set its movement.
  std::size_t rigid_groups = 0;    ///< The highest number of one.
  std::size_t rigid_bits = 0;
};

/// So many steps that way, to add to a cell or a set.
std::string plus_steps(Movement direction, std::ptrdiff_t steps);

/// These write parts of a turn.
void write_phase(Writer& out, const Sets& sets, const Phase& phase, const std::string& suffix);
void write_movement(Writer& out, const Sets& sets, std::size_t layer);

}  // namespace ramify::imports::puzzlescript

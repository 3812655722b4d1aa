// The maps that a model's symmetry hints promise, as a test of those hints needs them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rules/program.hpp"

namespace ramify::rules {

struct Mapping {
  std::string name;
  Place place;
  std::function<Key(const Key&)> apply;
};

/// Every map of the board, and the swaps that generate each array's orders. The program must outlive them.
std::vector<Mapping> mappings_of(const Program& program);

/// To the canonical form, which may lie several swaps away. The symmetry must not be trivial.
Mapping folding_of(const Program& program);

/// Whether the goal, an ending or `dead` is written so that it could tell symmetric positions apart: it names an
/// element or a coordinate. Those hold in few positions, which a small sample would miss.
bool may_tell_images_apart(const Program& program);

}  // namespace ramify::rules

// Reads a homework tree: nested lists of numbers, such as [[3, 5], [2, 9]], or one row of them.
#pragma once

#include <cstddef>
#include <optional>
#include <ramify/kernel/move.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "draw/drawing.hpp"

namespace ramify::explore {

struct GivenNode {
  figure::NodeId parent;
  /// A leaf's, in millionths so that they compare exactly. The ends of `Score` are the infinities.
  std::optional<Score> value;
  std::string name;
};

/// Parents come before their children. Unless `branching` is 0, the text is the last row of a full tree.
std::vector<GivenNode> read_leaves(std::string_view text, std::size_t branching);

std::string spell_leaf(Score millionths);

}  // namespace ramify::explore

// Alpha-beta as the textbooks trace it: children in order, no table, and a cut on equality.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <ramify/kernel/move.hpp>
#include <string>

#include "draw/drawing.hpp"

namespace ramify::explore {

enum class Relation : std::uint8_t { exactly, at_least, at_most };

/// What the leaves that were read prove about a node.
struct Bound {
  Relation relation;
  Score value;
};

struct Traced {
  bool maximises;
  std::optional<Bound> bound = std::nullopt;  ///< None if the node was cut off.
  Score alpha = 0;                            ///< With `beta`, the window in which the search entered it.
  Score beta = 0;
};

using TracedTree = figure::Tree<Traced>;

/// Called on reaching a node: gives a leaf's value, or none for a node with children, which it may add then.
using Open = std::function<std::optional<Score>(figure::NodeId)>;

/// Without `prune` it is plain minimax.
void trace(TracedTree& tree, const Open& open, bool prune);

using Spell = std::function<std::string(Score)>;

/// JSON has no infinite number, so that is a string.
std::string score_json(const std::string& spelt);

/// "5", "≥ 11" or "≤ 2".
std::string bound_text(const Bound& bound, const Spell& spell);

/// Marks the cuts and the best line in a drawing whose nodes are numbered as the trace's, and adds the JSON fields.
void show_trace(const TracedTree& traced, const Spell& spell, figure::Drawing& drawing);

}  // namespace ramify::explore

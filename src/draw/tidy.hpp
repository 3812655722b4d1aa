// Where each node of a tree stands, from left to right.
#pragma once

#include <vector>

#include "draw/drawing.hpp"

namespace ramify::figure {

/// The room that a node needs on each side of its centre.
struct Reach {
  double left = 0;
  double right = 0;
  bool below = false;  ///< A leaf also keeps the next level clear, so that no edge passes under it.
};

/// Each node's centre, with the leftmost reach at 0. Children keep their order, a parent is centred over its first
/// and last, neighbours are at least `gap` apart, and a subtree has the same form wherever it occurs. Linear time.
std::vector<double> tidy(const Tree<Node>& tree, const std::vector<Reach>& reaches, double gap);

}  // namespace ramify::figure

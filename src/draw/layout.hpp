// The size and place of everything in a picture, in pixels.
#pragma once

#include <string>
#include <vector>

#include "draw/drawing.hpp"
#include "draw/tidy.hpp"

namespace ramify::figure {

inline constexpr double node_font = 14;
inline constexpr double node_line = 16;
inline constexpr double small_font = 11;
inline constexpr double small_line = 13;
/// Between a node and the text beside it.
inline constexpr double side_gap = 4;

struct Point {
  double x = 0;
  double y = 0;
};

struct Size {
  double width = 0;
  double height = 0;
};

struct Placed {
  Point centre;
  Size size;     ///< Of its shape.
  Size content;  ///< Of its board and lines together.
  Reach reach;
  Point edge_from;
  Point edge_to;
  std::vector<std::string> label;  ///< The move, wrapped.
  Size label_size;
  Point label_centre;
};

struct Layout {
  std::vector<Placed> nodes;
  Size size;
  Size board;
  /// Labels lie on their edges if all of them have room there. If not, each stands above its node, and ends its edge.
  bool labels_on_edges = true;
};

Layout lay_out(const Tree<Node>& tree);

/// A move's label, as all pictures break it into lines.
std::vector<std::string> label_lines(const Node& node);

}  // namespace ramify::figure

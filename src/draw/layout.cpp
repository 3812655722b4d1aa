#include "draw/layout.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "draw/lettering.hpp"

namespace ramify::figure {
namespace {

constexpr double sibling_gap = 12;
constexpr double least_side = 30;
/// Wider content gets an oblong or an ellipse, since a square or a circle would be mostly empty.
constexpr double widest_in_square = 52;
/// How far down its edge a label lies.
constexpr double label_place = 0.58;

using Level = std::vector<NodeId>;

Size size_of(const std::vector<std::string>& lines, double font, double line_height) {
  Size size{0, line_height * static_cast<double>(lines.size())};
  for (const std::string& line : lines) size.width = std::max(size.width, font * text_width(line));
  return size;
}

/// A small board can afford larger squares.
Size board_size(const Node& root) {
  if (!root.artwork) return {};
  const double scale = (root.artwork->board().height() > 4 ? 12 : 15) / square_side;
  return {scale * root.artwork->width(), scale * root.artwork->height()};
}

Size content_size(const Node& node, const Size& board) {
  const Size text = size_of(node.lines, node_font, node_line);
  return node.artwork ? Size{std::max(text.width, board.width), text.height + board.height} : text;
}

Size shape_size(Shape shape, const Size& content) {
  const Size box{std::max(least_side, content.width + 10), std::max(least_side, content.height + 10)};
  if (shape == Shape::token) return {content.width < 22 ? box.height : content.width + 16, box.height};
  if (shape == Shape::card) return box;
  if (shape == Shape::diamond)
    return {std::max(least_side, (1.6 * content.width) + 8), std::max(least_side, (2.7 * content.height) + 4)};
  const bool oblong = content.width > std::max(widest_in_square, 1.5 * content.height);
  const double side = std::max(box.width, box.height);
  if (shape == Shape::square) return oblong ? box : Size{side, side};
  if (oblong) return {(content.width * std::numbers::sqrt2) + 2, (content.height * std::numbers::sqrt2) + 12};
  const double diameter = std::max(side + 3, std::hypot(content.width, content.height) + 6);
  return {diameter, diameter};
}

/// All positions get the same size, and other nodes their own.
void measure(const Tree<Node>& tree, Layout& layout) {
  Size largest;
  for (NodeId id = 0; id < tree.size(); ++id) {
    const Size content = layout.nodes[id].content = content_size(tree[id], layout.board);
    if (!is_position(tree[id].shape)) continue;
    largest = {std::max(largest.width, content.width), std::max(largest.height, content.height)};
  }
  for (NodeId id = 0; id < tree.size(); ++id) {
    const Node& node = tree[id];
    Placed& placed = layout.nodes[id];
    placed.size = shape_size(node.shape, is_position(node.shape) ? largest : placed.content);
    placed.label = label_lines(node);
    placed.label_size = size_of(placed.label, small_font, small_line);
    const double half = placed.size.width / 2;
    const double note = small_font * text_width(node.note);
    const double centred = std::max({half, placed.label_size.width / 2, tree.is_leaf(id) ? note / 2 : 0});
    placed.reach = {centred, centred, !node.note.empty() || node.more};
    if (!tree.is_leaf(id) && note > 0) placed.reach.right = std::max(centred, half + side_gap + note);
    if (node.number == 0) continue;
    placed.reach.left = std::max(centred, half + side_gap + (small_font * text_width(std::to_string(node.number))));
  }
}

void place_across(const Tree<Node>& tree, Layout& layout) {
  std::vector<Reach> reaches;
  reaches.reserve(tree.size());
  for (const Placed& placed : layout.nodes) reaches.push_back(placed.reach);
  const std::vector<double> centres = tidy(tree, reaches, sibling_gap);
  for (NodeId id = 0; id < tree.size(); ++id) {
    layout.nodes[id].centre.x = centres[id];
    layout.size.width = std::max(layout.size.width, centres[id] + reaches[id].right);
  }
}

/// A level whose edges run far sideways gets more height, so that they do not lie flat.
void place_down(const Tree<Node>& tree, const std::vector<Level>& levels, Layout& layout) {
  double top = 0;
  for (const Level& level : levels) {
    double height = 0;
    double fall = 0;
    for (const NodeId id : level) {
      const Placed& placed = layout.nodes[id];
      height = std::max(height, placed.size.height);
      if (id == tree.root()) continue;
      const double run = std::abs(placed.centre.x - layout.nodes[tree.parent(id)].centre.x);
      const double least = tree[id].shape == Shape::token && placed.label.empty() ? 18 : 30;
      fall = std::max(fall, std::clamp(0.2 * run, least, 240.0) + placed.label_size.height);
    }
    for (const NodeId id : level) {
      layout.nodes[id].centre.y = top + fall + (height / 2);
      const double below = (tree[id].note.empty() ? 0 : small_line + 3) + (tree[id].more ? small_line + 3 : 0);
      layout.size.height = std::max(layout.size.height, top + fall + height + below);
    }
    top += fall + height;
  }
}

/// Where an edge to `other` meets a node: its top or bottom, or on a token a point turned towards the other end.
Point anchor(const Node& node, const Placed& placed, const Point& other) {
  const double radius = placed.size.height / 2;
  const double down = other.y > placed.centre.y ? 1 : -1;
  const double aim = std::atan2(other.x - placed.centre.x, std::abs(other.y - placed.centre.y));
  const double turn = node.shape == Shape::token ? std::clamp(aim, -0.75, 0.75) : 0;
  return {placed.centre.x + (radius * std::sin(turn)), placed.centre.y + (down * radius * std::cos(turn))};
}

void join_edges(const Tree<Node>& tree, Layout& layout) {
  for (NodeId id = 0; id < tree.size(); ++id) {
    if (id == tree.root()) continue;
    Placed& child = layout.nodes[id];
    const Placed& parent = layout.nodes[tree.parent(id)];
    child.edge_from = anchor(tree[tree.parent(id)], parent, child.centre);
    child.edge_to = anchor(tree[id], child, parent.centre);
    if (layout.labels_on_edges || child.label.empty()) {
      child.label_centre = {std::lerp(child.edge_from.x, child.edge_to.x, label_place),
                            std::lerp(child.edge_from.y, child.edge_to.y, label_place)};
    } else {
      child.edge_to = {child.centre.x, child.centre.y - (child.size.height / 2) - child.label_size.height - 4};
      child.label_centre = {child.centre.x, child.edge_to.y + 2 + (child.label_size.height / 2)};
    }
  }
}

/// Whether the node's label lies clear of its neighbour's label and edge.
bool is_clear(const Placed& node, const Placed& neighbour) {
  if (node.label.empty()) return true;
  const double side = neighbour.centre.x > node.centre.x ? 1 : -1;
  const double border = node.label_centre.x + (side * ((node.label_size.width / 2) + 2));
  const auto edge_is_beyond = [&](double y) {
    const double along = (y - neighbour.edge_from.y) / (neighbour.edge_to.y - neighbour.edge_from.y);
    return side * (std::lerp(neighbour.edge_from.x, neighbour.edge_to.x, along) - border) > 0;
  };
  const double half = (node.label_size.height / 2) + 1;
  return side * (neighbour.label_centre.x - border) > neighbour.label_size.width / 2 &&
         edge_is_beyond(node.label_centre.y - half) && edge_is_beyond(node.label_centre.y + half);
}

bool labels_are_clear(const std::vector<Level>& levels, const Layout& layout) {
  for (const Level& level : levels) {
    for (std::size_t i = 1; i < level.size(); ++i) {
      const Placed& left = layout.nodes[level[i - 1]];
      const Placed& right = layout.nodes[level[i]];
      if (!is_clear(left, right) || !is_clear(right, left)) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<std::string> label_lines(const Node& node) { return wrap(shortened(node.move, 80), 12); }

Layout lay_out(const Tree<Node>& tree) {
  Layout layout;
  layout.nodes.resize(tree.size());
  layout.board = board_size(tree[tree.root()]);
  const std::vector<Level> levels = tree.levels();
  measure(tree, layout);
  place_across(tree, layout);
  place_down(tree, levels, layout);
  join_edges(tree, layout);
  layout.labels_on_edges = labels_are_clear(levels, layout);
  if (!layout.labels_on_edges) join_edges(tree, layout);
  return layout;
}

}  // namespace ramify::figure

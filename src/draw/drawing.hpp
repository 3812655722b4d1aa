// A tree as the writers take it: what each node shows, and nothing of where it came from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <ramify/tree/tree.hpp>
#include <string>
#include <utility>
#include <vector>

#include "draw/board.hpp"

namespace ramify::figure {

using detail::no_node;
using detail::NodeId;
using detail::Tree;

inline constexpr std::size_t most_nodes = 20000;

enum class Shape : std::uint8_t {
  square,   ///< The first player is to move.
  circle,   ///< The second is.
  card,     ///< A position of a puzzle.
  diamond,  ///< Chance decides.
  token,    ///< An operator, an operand or a reference: round, and only as wide as its text.
};

inline bool is_position(Shape shape) { return shape < Shape::diamond; }

/// Who wins from here. A puzzle's goal takes the first player's tint.
enum class Tint : std::uint8_t { none, first, second, even };

/// Top row first. A square that is no cell is "", and an empty cell is ".".
using Grid = std::vector<std::vector<std::string>>;

/// Names, and their values as JSON text.
using Fields = std::vector<std::pair<std::string, std::string>>;

struct Node {
  Shape shape = Shape::token;
  std::string text;                        ///< The whole node on one line.
  Grid board;                              ///< DOT and TeX show the board and the lines instead.
  std::shared_ptr<const Artwork> artwork;  ///< With `pieces`, the same board for SVG. All nodes share it.
  Placement pieces;
  std::vector<std::string> lines;
  std::string move;         ///< On the edge from its parent.
  std::string probability;  ///< Of that edge, as a fraction, below a diamond. `move` shows it too.
  std::string note;         ///< Under a leaf, and beside any other node.
  std::size_t number = 0;   ///< Shown unless it is 0.
  Tint tint = Tint::none;
  bool marked = false;       ///< On the best line, or the solution.
  bool edge_marked = false;  ///< So is its edge. In a graph, the line may enter a node by another.
  bool faint = false;        ///< Not visited.
  bool cut = false;          ///< Its edge is struck through.
  bool more = false;         ///< It has children that are left out.
  NodeId same_as = no_node;  ///< In a graph: this leaf only stands for an edge to that node.
  std::string payoff;        ///< For the first player, if it is known.
  std::string window;        ///< Of alpha-beta, on entering it. Only a picture that goes step by step shows it.
  Fields fields;
};

/// About what it takes in a tree that grows by doubling, with the allocator's overhead.
inline std::size_t bytes_of(const Node& node) {
  constexpr std::size_t block = 16;
  std::size_t bytes = (2 * sizeof(Node)) + node.text.size() + node.move.size() + (6 * block);
  for (const auto& row : node.board) bytes += sizeof(Grid::value_type) + (row.capacity() * sizeof(std::string)) + block;
  bytes += node.pieces.size() * sizeof(Placement::value_type);
  for (const std::string& line : node.lines) bytes += sizeof(std::string) + line.size() + block;
  for (const auto& field : node.fields) bytes += (2 * sizeof(Fields::value_type)) + field.second.size();
  return bytes;
}

struct Drawing {
  std::string title;
  Tree<Node> tree;
  bool is_graph = false;
  std::vector<std::string> players;  ///< Who moves at a square and who at a circle, in a game.
  std::vector<std::string> key;      ///< Sentences on what the colours and lines of a picture mean.
  std::vector<std::string> remarks;  ///< Sentences for every format: the result, and what was left out.
  Fields fields;
};

struct Tally {
  std::size_t nodes = 0;
  std::size_t leaves = 0;
};

/// The references of a graph are edges, so they are not counted.
inline Tally tally(const Tree<Node>& tree) {
  Tally counts;
  for (NodeId node = 0; node < tree.size(); ++node) {
    if (tree[node].same_as != no_node) continue;
    ++counts.nodes;
    if (tree.is_leaf(node)) ++counts.leaves;
  }
  return counts;
}

}  // namespace ramify::figure

// One ordered tree, for game trees, search trees and expressions alike. Its nodes lie in one array and link to
// their parents, so it is walked and freed without a stack, however deep it is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Nodes are numbered from 0, in the order they were made.
using NodeId = std::uint32_t;
inline constexpr NodeId no_node = std::numeric_limits<NodeId>::max();

template <class Item>
class Tree {
 public:
  /// Grows the tree upward: a new root above trees that were made earlier.
  NodeId join(Item item, std::initializer_list<NodeId> children = {}) {
    root_ = make(std::move(item));
    for (const NodeId child : children) attach(root_, child);
    return root_;
  }

  /// Grows the tree downward: a new last child, or the root if `parent` is `no_node`.
  NodeId add(NodeId parent, Item item) {
    if (parent == no_node) return join(std::move(item));
    const NodeId child = make(std::move(item));
    attach(parent, child);
    return child;
  }

  NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  NodeId root() const { return root_; }
  Item& operator[](NodeId node) { return nodes_[node].item; }
  const Item& operator[](NodeId node) const { return nodes_[node].item; }

  // Each of these is `no_node` where there is none.
  NodeId parent(NodeId node) const { return nodes_[node].parent; }
  NodeId first_child(NodeId node) const { return nodes_[node].first; }
  NodeId last_child(NodeId node) const { return nodes_[node].last; }
  NodeId next_sibling(NodeId node) const { return nodes_[node].next; }

  bool is_leaf(NodeId node) const { return first_child(node) == no_node; }

  std::vector<NodeId> children(NodeId node) const {
    std::vector<NodeId> found;
    for (NodeId child = first_child(node); child != no_node; child = next_sibling(child)) found.push_back(child);
    return found;
  }

  /// Calls `enter(node, depth)` before a node's children and `leave(node, depth)` after them. `enter` may add children.
  template <class Enter, class Leave>
  void walk(const Enter& enter, const Leave& leave) const {
    std::size_t depth = 0;
    for (NodeId node = root_; node != no_node;) {
      enter(node, depth);
      if (!is_leaf(node)) {
        node = first_child(node);
        ++depth;
        continue;
      }
      leave(node, depth);
      while (node != root_ && next_sibling(node) == no_node) {
        node = parent(node);
        leave(node, --depth);
      }
      node = next_sibling(node);
    }
  }

  template <class Visit>
  void preorder(const Visit& visit) const {
    walk(visit, [](NodeId /*node*/, std::size_t /*depth*/) {});
  }

  template <class Visit>
  void postorder(const Visit& visit) const {
    walk([](NodeId /*node*/, std::size_t /*depth*/) {}, visit);
  }

  /// The nodes at each depth, from left to right.
  std::vector<std::vector<NodeId>> levels() const {
    std::vector<std::vector<NodeId>> found;
    preorder([&](NodeId node, std::size_t depth) {
      if (depth == found.size()) found.emplace_back();
      found[depth].push_back(node);
    });
    return found;
  }

 private:
  struct Node {
    Item item;
    NodeId parent = no_node;
    NodeId first = no_node;
    NodeId last = no_node;
    NodeId next = no_node;
  };

  NodeId make(Item item) {
    nodes_.push_back({std::move(item)});
    return size() - 1;
  }

  void attach(NodeId parent, NodeId child) {
    Node& above = nodes_[parent];
    (above.last == no_node ? above.first : nodes_[above.last].next) = child;
    above.last = child;
    nodes_[child].parent = parent;
  }

  std::vector<Node> nodes_;
  NodeId root_ = no_node;
};

}  // namespace ramify::detail

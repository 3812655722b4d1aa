#include "draw/layout.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <string>
#include <vector>

namespace ramify::figure {
namespace {

constexpr double slack = 1e-6;

Node any_node() {
  Node node;
  node.shape = *rc::gen::element(Shape::square, Shape::circle, Shape::card, Shape::token);
  node.lines = {std::string(*rc::gen::inRange<std::size_t>(1, 12), 'm')};
  node.move = *rc::gen::element<std::string>("", "1", "take 1 from pile 2");
  node.note = *rc::gen::element<std::string>("", "A wins");
  node.number = *rc::gen::inRange<std::size_t>(0, 3);
  return node;
}

Tree<Node> any_tree() {
  Tree<Node> tree;
  tree.add(no_node, any_node());
  for (int more = *rc::gen::inRange(0, 60); more > 0; --more) {
    tree.add(*rc::gen::resize(100, rc::gen::inRange<NodeId>(0, tree.size())), any_node());
  }
  return tree;
}

TEST(Tree, WalksInOrderWhicheverWayItGrew) {
  Tree<char> tree;
  const NodeId a = tree.join('a');
  const NodeId b = tree.join('b');
  const NodeId sum = tree.join('+', {a, b});
  tree.add(tree.join('*', {sum}), 'c');
  std::string walked;
  tree.walk([&](NodeId node, std::size_t depth) { walked += tree[node] + std::to_string(depth); },
            [&](NodeId node, std::size_t /*depth*/) { walked += tree[node]; });
  EXPECT_EQ(walked, "*0+1a2ab2b+c1c*");
}

TEST(Layout, KeepsOrderAndNeverOverlaps) {
  EXPECT_TRUE(rc::check([] {
    const Tree<Node> tree = any_tree();
    const Layout layout = lay_out(tree);
    for (const std::vector<NodeId>& level : tree.levels()) {
      double taken = 0;
      for (const NodeId id : level) {
        const Placed& placed = layout.nodes[id];
        RC_ASSERT(placed.centre.x - placed.reach.left >= taken - slack);
        RC_ASSERT(placed.reach.left >= placed.size.width / 2 && placed.reach.right >= placed.label_size.width / 2);
        taken = placed.centre.x + placed.reach.right;
        if (tree.is_leaf(id)) continue;
        const Placed& first = layout.nodes[tree.first_child(id)];
        const Placed& last = layout.nodes[tree.last_child(id)];
        RC_ASSERT(std::abs(first.centre.x + last.centre.x - (2 * placed.centre.x)) < slack);
        RC_ASSERT(first.centre.y - (first.size.height / 2) > placed.centre.y + (placed.size.height / 2));
      }
      RC_ASSERT(taken <= layout.size.width + slack);
    }
  }));
}

TEST(Layout, CentresASmallSubtreeBetweenLargeOnes) {
  Tree<Node> tree;
  const NodeId root = tree.add(no_node, {});
  const std::vector<NodeId> children{tree.add(root, {}), tree.add(root, {}), tree.add(root, {})};
  for (int i = 0; i < 10; ++i) tree.add(children[i % 2 == 0 ? 0 : 2], {});
  const std::vector<double> centres = tidy(tree, std::vector<Reach>(tree.size(), {1, 1}), 1);
  EXPECT_NEAR(centres[children[1]], centres[root], slack);
}

// Copying each subtree's outline would take ten billion steps here, and recursion would overflow the stack.
TEST(Layout, HandlesADeepComb) {
  Tree<Node> tree;
  NodeId spine = tree.add(no_node, {});
  for (int depth = 0; depth < 100000; ++depth) {
    tree.add(spine, {});
    spine = tree.add(spine, {});
  }
  const std::vector<double> centres = tidy(tree, std::vector<Reach>(tree.size(), {1, 1}), 2);
  EXPECT_NEAR(centres[spine] - centres[tree.root()], 200000, slack);
}

}  // namespace
}  // namespace ramify::figure

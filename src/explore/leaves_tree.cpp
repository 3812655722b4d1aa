// Minimax or alpha-beta on a homework tree.
#include <fmt/format.h>

#include <utility>

#include "draw/lettering.hpp"
#include "explore/leaves.hpp"
#include "explore/trace.hpp"
#include "explore/trees.hpp"
#include "support/text.hpp"

namespace ramify::explore {

figure::Drawing leaves_tree(std::string_view text, const LeavesOptions& options) {
  const std::vector<GivenNode> given = read_leaves(text, options.branching);
  TracedTree tree;
  for (const GivenNode& node : given)
    tree.add(node.parent, {node.parent == figure::no_node ? options.root_maximises : !tree[node.parent].maximises});
  trace(tree, [&](figure::NodeId node) { return given[node].value; }, options.prune);

  figure::Drawing drawing;
  drawing.title = options.prune ? "Alpha-beta" : "Minimax";
  drawing.players = {"MAX", "MIN"};
  std::vector<std::string> read;
  std::vector<std::string> cut;
  std::vector<std::string> cut_json;
  for (figure::NodeId id = 0; id < tree.size(); ++id) {
    const Traced& traced = tree[id];
    const auto& [parent, value, name] = given[id];
    figure::Node node;
    node.shape = traced.maximises ? figure::Shape::square : figure::Shape::circle;
    node.text = traced.bound ? bound_text(*traced.bound, spell_leaf) : " ";
    node.fields = {{"mover", figure::json_string(drawing.players[traced.maximises ? 0 : 1])}};
    if (value) {
      node.text = spell_leaf(*value);
      if (!node.text.ends_with("inf")) node.payoff = node.text;
      (traced.bound ? read : cut).push_back(name.empty() ? node.text : name + '=' + node.text);
      if (!traced.bound) cut_json.push_back(score_json(node.text));
    }
    node.lines = {node.text};
    if (!name.empty()) {
      node.move = name;
      node.fields.emplace_back("name", figure::json_string(name));
    }
    drawing.tree.add(parent, std::move(node));
  }
  show_trace(tree, spell_leaf, drawing);
  drawing.fields.emplace_back("cut", '[' + join(cut_json, ",") + ']');
  drawing.remarks.push_back(fmt::format("The value is {}.", drawing.tree[drawing.tree.root()].text));
  if (options.prune) {
    drawing.remarks.push_back(fmt::format("Read: {}. Cut: {}.", figure::shortened(join(read, ", "), 400),
                                          cut.empty() ? "nothing" : figure::shortened(join(cut, ", "), 400)));
  }
  return drawing;
}

}  // namespace ramify::explore

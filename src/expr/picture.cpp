#include "expr/picture.hpp"

#include <fmt/format.h>

#include <map>
#include <string>
#include <utility>

#include "draw/lettering.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

figure::Node node_of(const Expression& expression, NodeId id) {
  const Kind kind = expression.tree[id].kind;
  const std::string spelling = expression.spelling(id);
  figure::Node node;
  node.text = figure::shortened(spelling, 40);
  node.lines = {node.text};
  // In print, a hyphen is too short and a star too high.
  static const std::map<Kind, std::string> in_print{
      {Kind::subtract, "−"}, {Kind::multiply, "×"}, {Kind::at_most, "≤"}, {Kind::at_least, "≥"}, {Kind::unequal, "≠"}};
  if (const auto sign = in_print.find(kind); sign != in_print.end()) node.lines = {sign->second};
  // Logic and roots have several notations, and a picture keeps the one that was used.
  const Term& term = expression.tree[id];
  const bool keeps_sign = is_logic(kind) || kind == Kind::sqrt;
  if (keeps_sign && term.length > 0) node.lines = {expression.source.substr(term.at, term.length)};
  if (is_operator(kind)) node.tint = figure::Tint::even;
  node.fields = {{"token", figure::json_string(spelling)}};
  node.more = !expression.tree.is_leaf(id);
  return node;
}

}  // namespace

figure::Drawing drawing_of(const Expression& expression) {
  figure::Drawing drawing;
  drawing.title = figure::shortened(infix(expression), 200);
  // For each node drawn, the node of the expression.
  std::vector<NodeId> sources{expression.tree.root()};
  drawing.tree.add(no_node, node_of(expression, sources[0]));
  for (NodeId first = 0, depth = 0; first < drawing.tree.size(); ++depth) {
    const NodeId end = drawing.tree.size();
    std::size_t wanted = end;
    for (NodeId id = first; id < end; ++id) wanted += expression.tree.children(sources[id]).size();
    if (wanted > figure::most_nodes) {
      drawing.remarks.push_back(fmt::format("The tree has {}, so it is cut at depth {} to fit the limit of {}.",
                                            counted(expression.tree.size(), "node"), with_commas(depth),
                                            with_commas(figure::most_nodes)));
      break;
    }
    for (; first < end; ++first) {
      drawing.tree[first].more = false;
      for (const NodeId child : expression.tree.children(sources[first])) {
        drawing.tree.add(first, node_of(expression, child));
        sources.push_back(child);
      }
    }
  }
  return drawing;
}

}  // namespace ramify::expr

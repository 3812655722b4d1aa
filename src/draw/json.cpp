// Written directly, because a JSON library would follow the tree's depth on the call stack.
#include <fmt/format.h>

#include "draw/lettering.hpp"
#include "draw/writers.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

Fields fields_of(const Node& node) {
  Fields fields = node.fields;
  if (node.number != 0) fields.emplace_back("number", std::to_string(node.number));
  if (node.marked || node.edge_marked) fields.emplace_back("marked", "true");
  if (node.more) fields.emplace_back("more", "true");
  fields.emplace_back("children", "[");
  return fields;
}

}  // namespace

std::string json_members(const Fields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) text += fmt::format("{}\"{}\":{}", text.empty() ? "" : ",", name, value);
  return text;
}

std::string write_json(const Drawing& drawing, detail::Meter& meter) {
  const Tree<Node>& tree = drawing.tree;
  std::vector<std::string> remarks = drawing.remarks;
  for (std::string& remark : remarks) remark = json_string(remark);
  Fields fields = drawing.fields;
  const Tally counts = tally(tree);
  fields.insert(fields.end(), {{"nodes", std::to_string(counts.nodes)},
                               {"leaves", std::to_string(counts.leaves)},
                               {"edges", std::to_string(tree.size() - 1)},
                               {"remarks", '[' + join(remarks, ",") + ']'},
                               {"root", ""}});
  Output text(meter);
  text += '{' + json_members(fields);
  tree.walk([&](NodeId id, std::size_t /*depth*/) { text += '{' + json_members(fields_of(tree[id])); },
            [&](NodeId id, std::size_t /*depth*/) { text += tree.next_sibling(id) == no_node ? "]}" : "]},"; });
  text += "}\n";
  return text.take();
}

}  // namespace ramify::figure

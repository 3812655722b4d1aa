// Graphviz's DOT. Labels are HTML-like, in which a backslash means nothing and a table can hold a board.
#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "draw/lettering.hpp"
#include "draw/style.hpp"
#include "draw/writers.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

/// Graphviz reads `\N` and `\G` as names even here, unless the backslash is doubled.
std::string label_text(std::string_view text) {
  std::string escaped;
  for (const char byte : xml_text(text)) escaped.append(byte == '\\' ? 2 : 1, byte);
  return escaped;
}

std::string lines_of(std::vector<std::string> lines) {
  for (std::string& line : lines) line = label_text(line);
  return join(lines, "<br/>");
}

std::string board_rows(const Grid& board) {
  std::string rows;
  for (const auto& row : board) {
    rows += "<tr>";
    for (const std::string& mark : row) {
      rows += fmt::format(R"(<td width="14" height="14" border="{}"><font point-size="10">{}</font></td>)",
                          mark.empty() ? 0 : 1, mark.empty() || mark == "." ? " " : label_text(mark));
    }
    rows += "</tr>";
  }
  return rows;
}

std::string label_of(const Node& node, bool numbered) {
  std::vector<std::string> parts;
  if (!node.lines.empty()) parts.push_back(lines_of(node.lines));
  if (numbered && node.number != 0) parts.push_back(fmt::format(R"(<font point-size="9">#{}</font>)", node.number));
  if (!node.note.empty())
    parts.push_back(fmt::format(R"(<font point-size="9"><b>{}</b></font>)", label_text(node.note)));
  if (node.more) parts.emplace_back("...");
  const std::string text = join(parts, "<br/>");
  if (node.board.empty()) return text.empty() ? " " : text;
  const std::string below =
      text.empty() ? "" : fmt::format(R"(<tr><td colspan="{}">{}</td></tr>)", node.board[0].size(), text);
  return fmt::format(R"(<table border="0" cellspacing="0" cellpadding="0" color="{}">{}{}</table>)", grid_ink,
                     board_rows(node.board), below);
}

std::string_view shape_of(const Node& node) {
  const bool small = std::ranges::all_of(node.lines, [](const std::string& line) { return text_width(line) < 3.7; });
  if (node.shape == Shape::square) return small ? "square" : "box";
  if (node.shape == Shape::card) return "box";
  if (node.shape == Shape::diamond) return "diamond";
  return small ? "circle" : "ellipse";
}

std::string node_statement(NodeId id, const Node& node, bool numbered) {
  return fmt::format(
      "  n{} [shape={}, style=\"filled{}{}\", fillcolor=\"{}\", color=\"{}\", fontcolor=\"{}\"{}, label=<{}>];\n", id,
      shape_of(node), node.shape == Shape::card ? ",rounded" : "", node.faint ? ",dashed" : "", fill_of(node.tint),
      ink_of(node), ink_of(node), node.marked ? ", penwidth=2.2" : "", label_of(node, numbered));
}

std::string edge_statement(NodeId from, NodeId to, const Node& node) {
  std::vector<std::string> attributes;
  if (!node.move.empty()) {
    attributes.push_back(fmt::format(R"(label=<<table border="0" cellspacing="0"><tr><td>{}</td></tr></table>>)",
                                     lines_of(label_lines(node))));
  }
  if (node.edge_marked) attributes.emplace_back("penwidth=2.6");
  if (node.faint) attributes.push_back(fmt::format(R"(style=dashed, color="{}")", faint_ink));
  if (node.cut) attributes.emplace_back("arrowhead=teetee");
  return fmt::format("  n{} -> n{}{};\n", from, to, attributes.empty() ? "" : " [" + join(attributes, ", ") + ']');
}

std::string caption_of(const Drawing& drawing) {
  std::vector<std::string> lines;
  if (!drawing.players.empty()) {
    lines.push_back(fmt::format("Square: {} to move. Circle: {} to move.", drawing.players[0], drawing.players[1]));
  }
  for (const auto* sentences : {&drawing.key, &drawing.remarks}) {
    for (std::string& line : wrap(join(*sentences, " "), 80)) lines.push_back(std::move(line));
  }
  return lines.empty() ? "" : fmt::format(", label=< <br/>{}>", lines_of(lines));
}

}  // namespace

std::string write_dot(const Drawing& drawing, detail::Meter& meter) {
  const Tree<Node>& tree = drawing.tree;
  Output text(meter);
  text += fmt::format(
      "digraph ramify {{\n"
      "  graph [{0}nodesep=0.2, ranksep=0.3, pad=0.2, fontname=Helvetica, fontsize=10, fontcolor=\"{1}\"{2}];\n"
      "  node [fontname=Helvetica, fontsize=12, width=0.4, height=0.4, margin=0.05];\n"
      "  edge [fontname=Helvetica, fontsize=9, color=\"{3}\", fontcolor=\"{1}\", arrowsize=0.6, arrowhead={4}];\n",
      drawing.is_graph ? "" : "ordering=out, ", soft_ink, caption_of(drawing), ink,
      drawing.is_graph ? "normal" : "none");
  // A graph's numbers serve only its references, which are edges here.
  tree.preorder([&](NodeId id, std::size_t /*depth*/) {
    if (tree[id].same_as == no_node) text += node_statement(id, tree[id], !drawing.is_graph);
  });
  tree.preorder([&](NodeId id, std::size_t depth) {
    const Node& node = tree[id];
    if (depth > 0) text += edge_statement(tree.parent(id), node.same_as == no_node ? id : node.same_as, node);
  });
  text += "}\n";
  return text.take();
}

}  // namespace ramify::figure

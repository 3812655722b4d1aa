// A tree for the terminal: drawn downward if it is narrow and its edges have no labels, and else as an outline.
#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string_view>

#include "draw/lettering.hpp"
#include "draw/writers.hpp"

namespace ramify::figure {
namespace {

constexpr double most_columns = 100;
constexpr std::size_t most_downward_levels = 40;
/// Below this depth a line states its depth, since indenting a long chain would take quadratic room.
constexpr std::size_t most_indents = 40;

/// A bound is spelt as it is typed.
std::string typed(std::string_view text) {
  if (text.starts_with("≥ ") || text.starts_with("≤ ")) {
    return (text.starts_with("≥") ? ">=" : "<=") + printable(text.substr(text.find(' ')));
  }
  return printable(text);
}

std::string body_of(const Node& node) {
  std::string body = typed(node.text);
  if (node.same_as != no_node) return body;
  if (node.shape == Shape::square) body = '[' + body + ']';
  if (node.shape == Shape::circle) body = '(' + body + ')';
  if (node.shape == Shape::diamond) body = '<' + body + '>';
  return node.number == 0 ? body : fmt::format("#{} {}", node.number, body);
}

std::string coloured(const std::string& text, const Node& node) {
  constexpr std::array<std::string_view, 4> tints{"", ";94", ";33", ""};
  return fmt::format("\033[0{}{}{}m{}\033[0m", tints.at(static_cast<std::size_t>(node.tint)), node.marked ? ";1" : "",
                     node.faint ? ";2" : "", text);
}

std::string outline_entry(const Node& node) {
  std::string entry = (node.move.empty() ? "" : printable(node.move) + " → ") + body_of(node);
  if (node.marked || node.edge_marked) entry += " *";
  if (!node.note.empty()) entry += "  " + typed(node.note);
  if (node.cut) entry += "  cut";
  return node.more ? entry + "  ..." : entry;
}

void add_outline(const Tree<Node>& tree, bool colour, Output& text) {
  std::array<bool, most_indents + 1> goes_on{};
  tree.preorder([&](NodeId id, std::size_t depth) {
    if (depth > most_indents) {
      text += fmt::format("depth {}: ", depth);
    } else if (depth > 0) {
      goes_on.at(depth) = tree.next_sibling(id) != no_node;
      for (std::size_t level = 1; level < depth; ++level) text += goes_on.at(level) ? "│  " : "   ";
      text += goes_on.at(depth) ? "├─ " : "└─ ";
    }
    const std::string entry = outline_entry(tree[id]);
    text += (colour ? coloured(entry, tree[id]) : entry) + '\n';
  });
}

/// A line that is filled from left to right.
class Row {
 public:
  void put(std::size_t column, std::string_view text, std::string_view filler = " ") {
    for (; columns_ < column; ++columns_) text_ += filler;
    text_ += text;
    columns_ += columns_of(text);
  }
  void put_centred(std::size_t column, std::string_view text) {
    if (!text.empty()) put(column - std::min(column, (std::max<std::size_t>(1, columns_of(text)) - 1) / 2), text);
  }
  std::string line() const { return text_.empty() ? "" : text_ + '\n'; }

 private:
  std::string text_;
  std::size_t columns_ = 0;
};

void put_fork(Row& row, std::size_t parent, const std::vector<std::size_t>& children) {
  if (children.size() == 1) row.put(children[0], "│");
  if (children.size() <= 1) return;
  row.put(children.front(), "┌");
  for (std::size_t i = 1; i < children.size(); ++i) {
    if (children[i - 1] < parent && parent < children[i]) row.put(parent, "┴", "─");
    const std::string_view branch = children[i] == parent ? "┼" : "┬";
    row.put(children[i], i + 1 == children.size() ? "┐" : branch, "─");
  }
}

/// None if the tree does not suit it.
std::optional<std::string> downward(const Tree<Node>& tree) {
  const auto under = [&](NodeId id) { return tree.is_leaf(id) && tree[id].faint ? "cut" : ""; };
  std::vector<Reach> reaches;
  for (NodeId id = 0; id < tree.size(); ++id) {
    if (!tree[id].move.empty() || !tree[id].note.empty() || tree[id].more) return std::nullopt;
    const std::size_t width = std::max(columns_of(body_of(tree[id])), columns_of(under(id)));
    reaches.push_back({static_cast<double>(width) / 2, static_cast<double>(width) / 2, tree[id].faint});
  }
  const std::vector<double> centres = tidy(tree, reaches, 3);
  const auto levels = tree.levels();
  if (std::ranges::max(centres) > most_columns || levels.size() > most_downward_levels) return std::nullopt;
  const auto column = [&](NodeId id) { return static_cast<std::size_t>(std::ceil(centres[id] - 1.001)); };
  std::string text;
  for (const std::vector<NodeId>& level : levels) {
    Row nodes;
    Row forks;
    for (const NodeId id : level) {
      nodes.put_centred(column(id), body_of(tree[id]));
      forks.put_centred(column(id), under(id));
      std::vector<std::size_t> children;
      for (const NodeId child : tree.children(id)) children.push_back(column(child));
      put_fork(forks, column(id), children);
    }
    text += nodes.line() + forks.line();
  }
  return text;
}

}  // namespace

std::string write_text(const Drawing& drawing, bool colour, detail::Meter& meter) {
  const std::optional<std::string> picture = downward(drawing.tree);
  Output text(meter);
  picture ? text += *picture : add_outline(drawing.tree, colour, text);
  std::vector<std::string> key;
  if (!drawing.players.empty()) {
    key.push_back(fmt::format("[ ] {} to move, ( ) {} to move", drawing.players[0], drawing.players[1]));
  }
  if (!picture && drawing.tree[drawing.tree.root()].marked) {
    key.emplace_back(drawing.players.empty() ? "* the solution" : "* best play");
  }
  if (!key.empty() || !drawing.remarks.empty()) text += "\n";
  if (!key.empty()) text += join(key, ", ") + ".\n";
  for (const std::string& remark : drawing.remarks) text += printable(remark) + '\n';
  return text.take();
}

}  // namespace ramify::figure

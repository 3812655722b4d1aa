// Gambit's extensive-form file, version 2: a prologue, then the nodes in prefix order.
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <map>
#include <string_view>

#include "draw/lettering.hpp"
#include "draw/writers.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

/// Gambit takes only printable ASCII in a label, with single spaces between its words. It has an escape for a quote
/// and none for a backslash, which could so swallow the closing quote.
std::string efg_string(std::string_view text) {
  const std::string words = on_one_line(printable(text));
  std::string label = "\"";
  for (const std::string_view character : characters(words)) {
    if (character == "\"") label += '\\';
    if (character.size() > 1) {
      label += fmt::format("<U+{:04X}>", static_cast<std::uint32_t>(code_of(character)));
    } else {
      label += character == "\\" ? "/" : character;
    }
  }
  return label + '"';
}

/// The labels of a game's nodes must differ, and so must those of a node's actions. Repeats are numbered from 2.
class UniqueLabels {
 public:
  std::string add(const std::string& text) {
    std::string label = efg_string(text);
    std::size_t& uses = uses_[label];
    if (++uses == 1) return label;
    while (!uses_.try_emplace(label, 1).second) label = efg_string(fmt::format("{} #{}", text, uses++));
    --uses;
    return label;
  }

 private:
  std::map<std::string, std::size_t> uses_;
};

std::string negated(const std::string& number) {
  if (number == "0") return number;
  return number.starts_with('-') ? number.substr(1) : '-' + number;
}

std::string outcome_name(const Drawing& drawing, const std::string& payoff) {
  if (payoff == "0") return "draw";
  const bool second = payoff.starts_with('-');
  const std::string margin = second ? negated(payoff) : payoff;
  return drawing.players.at(second ? 1 : 0) + (margin == "1" ? " wins" : " wins by " + margin);
}

}  // namespace

std::string write_efg(const Drawing& drawing) {
  const Tree<Node>& tree = drawing.tree;
  if (drawing.players.empty()) throw InputError("an .efg file holds a two-player game, and this is not one");
  if (drawing.is_graph) throw InputError("an .efg file holds a tree, not a graph; leave out --graph");
  std::string text =
      fmt::format("EFG 2 R {} {{ {} {} }}\n{}\n\n", efg_string(drawing.title), efg_string(drawing.players[0]),
                  efg_string(drawing.players[1]), efg_string(join(drawing.remarks, " ")));
  // Both players see everything, so each decision is an information set of its own.
  std::array<std::size_t, 2> decisions{};
  std::size_t rolls = 0;
  std::map<std::string, std::size_t> outcomes;
  UniqueLabels node_labels;
  tree.preorder([&](NodeId id, std::size_t /*depth*/) {
    const Node& node = tree[id];
    if (tree.is_leaf(id)) {
      if (node.payoff.empty()) throw InputError("an .efg file needs a payoff at every leaf; leave out --alpha-beta");
      const std::size_t outcome = outcomes.try_emplace(node.payoff, outcomes.size() + 1).first->second;
      text += fmt::format("t {} {} {} {{ {} {} }}\n", node_labels.add(node.text), outcome,
                          efg_string(outcome_name(drawing, node.payoff)), node.payoff, negated(node.payoff));
      return;
    }
    UniqueLabels action_labels;
    std::vector<std::string> actions;
    for (const NodeId child : tree.children(id)) {
      const std::string& move = tree[child].move;
      actions.push_back(action_labels.add(trim(move).empty() ? std::to_string(actions.size() + 1) : move));
      if (node.shape == Shape::diamond) actions.back() += ' ' + tree[child].probability;
    }
    if (node.shape == Shape::diamond) {
      text += fmt::format("c {} {} \"\" {{ {} }} 0\n", node_labels.add(node.text), ++rolls, join(actions, " "));
      return;
    }
    const std::size_t player = node.shape == Shape::square ? 0 : 1;
    text += fmt::format("p {} {} {} \"\" {{ {} }} 0\n", node_labels.add(node.text), player + 1, ++decisions.at(player),
                        join(actions, " "));
  });
  return text;
}

}  // namespace ramify::figure

#include "explore/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "draw/lettering.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

using figure::no_node;
using figure::NodeId;

constexpr Score lowest = std::numeric_limits<Score>::min();
constexpr Score highest = std::numeric_limits<Score>::max();

/// What the search returns from a node, and the range in which its true value is known to lie.
struct Finding {
  Score value;
  Score low;
  Score high;
};

struct Frame {
  NodeId node;
  NodeId next_child;
  bool maximises;
  Score alpha;
  Score beta;
  Finding found;

  void take(const Finding& child) {
    const auto better = [&](Score a, Score b) { return maximises ? std::max(a, b) : std::min(a, b); };
    found = {better(found.value, child.value), better(found.low, child.low), better(found.high, child.high)};
  }
  Score alpha_now() const { return maximises ? std::max(alpha, found.value) : alpha; }
  Score beta_now() const { return maximises ? beta : std::min(beta, found.value); }

  /// A child that was never read might have been worth anything.
  Bound close() {
    if (next_child != no_node) take({found.value, lowest, highest});
    if (found.low == found.high) return {Relation::exactly, found.value};
    return {found.value >= beta ? Relation::at_least : Relation::at_most, found.value};
  }
};

void mark_best_line(const TracedTree& traced, figure::Drawing& drawing) {
  const Score value = traced[traced.root()].bound->value;
  const auto keeps_value = [&](NodeId node) {
    const auto& bound = traced[node].bound;
    return bound && bound->relation == Relation::exactly && bound->value == value;
  };
  for (NodeId node = traced.root(); node != no_node;) {
    drawing.tree[node].marked = drawing.tree[node].edge_marked = true;
    node = traced.first_child(node);
    while (node != no_node && !keeps_value(node)) node = traced.next_sibling(node);
  }
}

}  // namespace

void trace(TracedTree& tree, const Open& open, bool prune) {
  std::vector<Frame> frames;
  const auto enter = [&](NodeId node, Score alpha, Score beta) {
    const Score first = open(node).value_or(tree[node].maximises ? lowest : highest);
    tree[node].alpha = alpha;
    tree[node].beta = beta;
    frames.push_back({node, tree.first_child(node), tree[node].maximises, alpha, beta, {first, first, first}});
  };
  enter(tree.root(), lowest, highest);
  while (!frames.empty()) {
    Frame frame = frames.back();
    if (frame.next_child != no_node && (!prune || frame.alpha_now() < frame.beta_now())) {
      frames.back().next_child = tree.next_sibling(frame.next_child);
      enter(frame.next_child, frame.alpha_now(), frame.beta_now());
      continue;
    }
    tree[frame.node].bound = frame.close();
    frames.pop_back();
    if (!frames.empty()) frames.back().take(frame.found);
  }
}

std::string score_json(const std::string& spelt) { return spelt.ends_with("inf") ? figure::json_string(spelt) : spelt; }

std::string bound_text(const Bound& bound, const Spell& spell) {
  constexpr std::array<const char*, 3> signs{"", "≥ ", "≤ "};
  return signs.at(static_cast<std::size_t>(bound.relation)) + spell(bound.value);
}

void show_trace(const TracedTree& traced, const Spell& spell, figure::Drawing& drawing) {
  constexpr std::array<const char*, 3> signs{"", ">= ", "<= "};
  std::vector<std::string> read;
  std::size_t cuts = 0;
  traced.preorder([&](NodeId id, std::size_t /*depth*/) {
    figure::Node& node = drawing.tree[id];
    const auto& bound = traced[id].bound;
    node.faint = !bound;
    node.cut = !bound && traced[traced.parent(id)].bound;
    if (node.cut) ++cuts;
    const auto limit = [&](Score score) {
      if (score == lowest || score == highest) return std::string(score == lowest ? "-inf" : "inf");
      return spell(score);
    };
    if (bound) node.window = fmt::format("α = {}, β = {}", limit(traced[id].alpha), limit(traced[id].beta));
    if (bound && traced.is_leaf(id)) read.push_back(score_json(spell(bound->value)));
    node.fields.emplace_back("value",
                             bound && bound->relation == Relation::exactly ? score_json(spell(bound->value)) : "null");
    node.fields.emplace_back(
        "bound", bound ? figure::json_string(signs.at(static_cast<std::size_t>(bound->relation)) + spell(bound->value))
                       : "null");
    node.fields.emplace_back("cut", bound ? "false" : "true");
  });
  mark_best_line(traced, drawing);
  drawing.fields.emplace_back("value", score_json(spell(traced[traced.root()].bound->value)));
  drawing.fields.emplace_back("read", '[' + join(read, ",") + ']');
  drawing.fields.emplace_back("cuts", std::to_string(cuts));
  drawing.key.emplace_back("The thick line is best play.");
  if (cuts > 0) drawing.key.emplace_back("What is dashed was cut off, and never read.");
}

}  // namespace ramify::explore

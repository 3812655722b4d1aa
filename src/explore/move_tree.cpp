// The tree of all moves, or its graph, grown a whole level at a time for as long as it fits.
#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "draw/lettering.hpp"
#include "explore/trees.hpp"
#include "proof/proof.hpp"

namespace ramify::explore {
namespace {

using figure::no_node;
using figure::NodeId;

/// With the position that it leads to, and its places in the lists here.
constexpr std::size_t bytes_a_step = 256;

class MoveTree {
 public:
  MoveTree(Positions& positions, const TreeOptions& options)
      : positions_(positions), options_(options), drawing_(blank_drawing(positions)), tree_(drawing_.tree) {}

  figure::Drawing build() {
    drawing_.is_graph = options_.graph;
    if (options_.strategy) choose_strategist();
    add(no_node, nullptr);
    const bool whole = grow();
    if (options_.values || options_.payoffs) add_values();
    if (options_.values) mark_line([&](Id id) { return positions_.best_step(id); });
    if (!positions_.model().is_game() && whole) mark_solution();
    if (has_repeats_) drawing_.key.emplace_back("A dashed position repeats one above it.");
    return std::move(drawing_);
  }

 private:
  struct Source {
    Id position;
    const Step* step;
    bool open;  ///< Its moves are to be drawn.
  };

  void choose_strategist() {
    const auto* const proof = positions_.proof();
    const Value value = proof != nullptr ? Value{proof->score, 0} : positions_.value(Positions::start);
    const int mover = positions_.mover(Positions::start);
    strategist_ = value.score == 0 ? mover : winner_of(value.score, mover);
    drawing_.remarks.push_back(fmt::format("How {0} {2}: one move for {0}, and every reply by {1}.",
                                           player_name(*strategist_), player_name(1 - *strategist_),
                                           value.score == 0 ? "holds the draw" : "wins"));
  }

  std::vector<const Step*> steps_from(Id position) {
    std::vector<const Step*> chosen;
    for (const Step& step : positions_.steps(position)) chosen.push_back(&step);
    if (!chosen.empty() && strategist_ == positions_.mover(position)) return {strategists_step(position)};
    return chosen;
  }

  const Step* strategists_step(Id position) {
    if (positions_.proof() == nullptr) return positions_.best_step(position);
    const Subject& subject = positions_.subject();
    const auto strategy = std::ranges::find(subject.proof->strategies, *strategist_, &proof::Strategy::player);
    const auto move = proof::move_at(subject.task, *strategy, positions_.key(position));
    if (!move)
      throw InputError("the proof does not hold: its strategy has no legal move in a position that it reaches");
    return &positions_.steps(position)[*move];
  }

  /// Whether the whole tree was drawn.
  bool grow() {
    NodeId first = 0;
    for (std::uint64_t depth = 0; first < tree_.size() && depth != options_.depth; ++depth) {
      const auto level = next_level(first);
      if (!level) {
        report_cut(drawing_, options_.depth, depth);
        break;
      }
      first = tree_.size();
      for (const auto& [parent, step] : *level) add(parent, step);
    }
    bool whole = true;
    for (; first < tree_.size(); ++first) {
      tree_[first].more = sources_[first].open && positions_.has_steps(sources_[first].position);
      whole = whole && !tree_[first].more;
    }
    drawing_.fields.emplace_back("complete", whole ? "true" : "false");
    return whole;
  }

  /// The moves from the nodes from `first` on. None if they would pass the limit.
  std::optional<std::vector<std::pair<NodeId, const Step*>>> next_level(NodeId first) {
    std::vector<std::pair<NodeId, const Step*>> level;
    std::unordered_set<Id> fresh;
    for (NodeId parent = first; parent < tree_.size(); ++parent) {
      if (!sources_[parent].open) continue;
      positions_.meter().poll();
      for (const Step* step : steps_from(sources_[parent].position)) {
        positions_.meter().charge(bytes_a_step + step->label.size());
        level.emplace_back(parent, step);
        if (const Id family = positions_.family(step->to); !first_node_.contains(family)) fresh.insert(family);
      }
      const std::size_t entries = tree_.size() + level.size();
      const std::size_t nodes = options_.graph ? first_node_.size() + fresh.size() : entries;
      if (nodes > figure::most_nodes || entries > most_graph_edges) return std::nullopt;
    }
    return level;
  }

  void add(NodeId parent, const Step* step) {
    positions_.meter().poll();
    const Id position = step == nullptr ? Positions::start : step->to;
    const Id family = positions_.family(position);
    const auto [known, fresh] = first_node_.try_emplace(family, tree_.size());
    if (options_.graph && !fresh) {
      tree_.add(parent, reference_to(known->second, *step));
      sources_.push_back({position, step, false});
      return;
    }
    figure::Node node = positions_.node(position, step);
    if (options_.graph) node.number = first_node_.size();
    const bool repeats = !fresh && is_on_path(family, parent);
    if (repeats) {
      node.faint = has_repeats_ = true;
      node.note = "repeat";
      node.fields.emplace_back("repeat", "true");
    }
    tree_.add(parent, std::move(node));
    sources_.push_back({position, step, !repeats});
  }

  figure::Node reference_to(NodeId target, const Step& step) const {
    const std::size_t number = tree_[target].number;
    figure::Node node;
    node.text = fmt::format("see #{}", number);
    node.lines = {fmt::format("#{}", number)};
    node.move = step.label;
    node.same_as = target;
    node.fields = {{"move", figure::json_string(step.label)}, {"same_as", std::to_string(number)}};
    positions_.meter().charge(bytes_of(node));
    return node;
  }

  bool is_on_path(Id family, NodeId node) const {
    while (node != no_node && positions_.family(sources_[node].position) != family) node = tree_.parent(node);
    return node != no_node;
  }

  void add_values() {
    bool stands_in = false;
    for (NodeId id = 0; id < tree_.size(); ++id) {
      figure::Node& node = tree_[id];
      if (node.same_as != no_node || !(options_.values || tree_.is_leaf(id))) continue;
      positions_.meter().poll();
      const Value value = positions_.value(sources_[id].position);
      const int mover = positions_.mover(sources_[id].position);
      stands_in = stands_in || (tree_.is_leaf(id) && node.payoff.empty());
      node.payoff = std::to_string(first_players(value.score, mover));
      if (options_.values) show_value(node, value, mover);
    }
    if (options_.payoffs && stands_in) {
      drawing_.remarks.emplace_back("Where play would go on, the payoff is the position's value under perfect play.");
    }
    if (!options_.values) return;
    drawing_.key.emplace_back("Blue: A wins. Orange: B wins. Grey: a draw. The thick line is best play.");
    if (positions_.has_distances()) drawing_.key.emplace_back("\"A in 3\" counts both players' moves.");
  }

  void show_value(figure::Node& node, const Value& value, int mover) const {
    const bool scored = positions_.model().is_scored();
    node.tint = tint_of(first_players(value.score, mover));
    if (node.note.empty()) node.note = verdict_note(value, mover, scored);
    const char* const decided = value.score > 0 ? "win" : "loss";
    const bool has_plies = value.score != 0 && !scored && !positions_.model().options().weak;
    node.fields.emplace_back("value", figure::json_string(value.score == 0 ? "draw" : decided));
    node.fields.emplace_back("plies", has_plies ? std::to_string(value.plies) : "null");
    if (scored) node.fields.emplace_back("score", std::to_string(value.score));
  }

  /// Follows `next_step(position)` from the root, until it gives null, leaves the picture or comes round again.
  template <class NextStep>
  void mark_line(const NextStep& next_step) {
    for (NodeId node = tree_.root(); !std::exchange(tree_[node].marked, true) && !tree_.is_leaf(node);) {
      const Step* step = next_step(sources_[node].position);
      NodeId child = tree_.first_child(node);
      while (child != no_node && sources_[child].step != step) child = tree_.next_sibling(child);
      if (child == no_node) return;
      tree_[child].edge_marked = true;
      node = tree_[child].same_as == no_node ? child : tree_[child].same_as;
    }
  }

  void mark_solution() {
    const PuzzleAnswer answer = positions_.solve();
    if (answer.status == Status::unsolvable) drawing_.remarks.emplace_back("No goal can be reached.");
    if (answer.status != Status::solved) return;
    std::size_t next = 1;
    mark_line([&](Id id) { return next < answer.path.size() ? positions_.step_to(id, answer.path[next++]) : nullptr; });
    drawing_.key.emplace_back("The thick line is a solution.");
  }

  Positions& positions_;
  TreeOptions options_;
  figure::Drawing drawing_;
  figure::Tree<figure::Node>& tree_;
  std::vector<Source> sources_;                ///< For each node.
  std::unordered_map<Id, NodeId> first_node_;  ///< For each family.
  std::optional<int> strategist_;
  bool has_repeats_ = false;
};

}  // namespace

figure::Drawing move_tree(Positions& positions, const TreeOptions& options) {
  return MoveTree(positions, options).build();
}

}  // namespace ramify::explore

// Alpha-beta on a game. The rules have no guess at a position's worth, so where the picture ends before the game
// does, the leaf is read from the solver, and every bound stays true.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <limits>
#include <utility>

#include "explore/trace.hpp"
#include "explore/trees.hpp"

namespace ramify::explore {
namespace {

using figure::no_node;
using figure::NodeId;

class GameTrace {
 public:
  /// None if it passes the limit.
  static std::optional<GameTrace> to_depth(Positions& positions, std::uint64_t depth) {
    GameTrace game(positions, depth);
    try {
      trace(game.tree_, [&](NodeId node) { return game.open(node); }, true);
    } catch (const TooLarge&) {
      return std::nullopt;
    }
    return game;
  }

  void draw(figure::Drawing& drawing) const {
    const Spell spell = [](Score score) { return std::to_string(score); };
    bool has_horizon = false;
    for (NodeId id = 0; id < tree_.size(); ++id) {
      positions_->meter().poll();
      figure::Node node = positions_->node(sources_[id].position, sources_[id].step);
      const auto& bound = tree_[id].bound;
      node.note = bound ? bound_text(*bound, spell) : "";
      node.payoff = bound ? spell(bound->value) : "";
      for (auto& [name, value] : node.fields) {
        if (name == "winner" && !bound) value = "null";
      }
      node.more = bound && tree_.is_leaf(id) && positions_->has_steps(sources_[id].position);
      has_horizon = has_horizon || node.more;
      drawing.tree.add(tree_.parent(id), std::move(node));
    }
    show_trace(tree_, spell, drawing);
    drawing.fields.emplace_back("complete", has_horizon ? "false" : "true");
    drawing.remarks.push_back(
        fmt::format("{} The value is {}.",
                    positions_->model().is_scored() ? "Numbers are A's margin." : "1: A wins. -1: B wins. 0: a draw.",
                    tree_[tree_.root()].bound->value));
    if (has_horizon) drawing.remarks.emplace_back("A leaf from which play goes on has its value under perfect play.");
  }

 private:
  class TooLarge : public std::exception {};

  struct Source {
    Id position;
    const Step* step;
    std::uint64_t depth;
  };

  GameTrace(Positions& positions, std::uint64_t depth) : positions_(&positions), depth_(depth) {
    add(no_node, {Positions::start, nullptr, 0});
  }

  void add(NodeId parent, const Source& source) {
    if (tree_.size() == figure::most_nodes) throw TooLarge();
    tree_.add(parent, {positions_->mover(source.position) == 0});
    sources_.push_back(source);
  }

  bool repeats(NodeId node) const {
    const Id family = positions_->family(sources_[node].position);
    for (NodeId above = tree_.parent(node); above != no_node; above = tree_.parent(above)) {
      if (positions_->family(sources_[above].position) == family) return true;
    }
    return false;
  }

  std::optional<Score> open(NodeId node) {
    positions_->meter().poll();
    const auto [position, step, depth] = sources_[node];
    if (depth == depth_ || repeats(node) || positions_->steps(position).empty()) {
      return first_players(positions_->value(position).score, positions_->mover(position));
    }
    for (const Step& next : positions_->steps(position)) add(node, {next.to, &next, depth + 1});
    return std::nullopt;
  }

  Positions* positions_;
  std::uint64_t depth_;
  TracedTree tree_;
  std::vector<Source> sources_;
};

/// A depth that fits where the next does not, given that `too_deep` does not.
std::uint64_t depth_that_fits(Positions& positions, std::uint64_t too_deep) {
  std::uint64_t fits = 0;
  while (fits + 1 < too_deep) {
    const std::uint64_t depth = std::min((2 * fits) + 1, fits + ((too_deep - fits) / 2));
    (GameTrace::to_depth(positions, depth) ? fits : too_deep) = depth;
  }
  return fits;
}

}  // namespace

figure::Drawing alpha_beta_tree(Positions& positions, Depth depth) {
  figure::Drawing drawing = blank_drawing(positions);
  const std::uint64_t wanted = depth.value_or(std::numeric_limits<std::uint64_t>::max());
  std::optional<GameTrace> game = GameTrace::to_depth(positions, wanted);
  if (!game) {
    const std::uint64_t fits = depth_that_fits(positions, wanted);
    report_cut(drawing, depth, fits);
    game = GameTrace::to_depth(positions, fits);
  }
  game->draw(drawing);
  return drawing;
}

}  // namespace ramify::explore

// The real search runs on a space that notes each position it is asked to expand, and the tree is then grown in that
// order. A position may by then hang in the tree several times. The search meant the one that its discipline favours.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <ramify/plan/puzzle.hpp>
#include <ranges>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "draw/lettering.hpp"
#include "explore/trees.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

using detail::Word;
using figure::no_node;
using figure::NodeId;

/// For one thread only.
class Recorder final : public detail::Space {
 public:
  /// The search has gone further than any picture could show.
  class Full : public std::exception {};

  explicit Recorder(const Space& inner) : Space(inner.traits(), inner.start()), inner_(inner) {}

  std::vector<Key> take() { return std::move(expanded_); }

  void expand(const Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override {
    if (made_ > 10 * figure::most_nodes) throw Full();
    for (std::size_t i = 0; i < count; ++i) expanded_.emplace_back(keys + (i * words()), keys + ((i + 1) * words()));
    const std::size_t before = sink.count;
    inner_.expand(keys, count, how, sink);
    made_ += count + sink.count - before;
  }
  void evaluate(const Word* keys, std::size_t count, detail::Questions asked, detail::Facts* facts) const override {
    inner_.evaluate(keys, count, asked, facts);
  }
  void canonicalize(Word* keys, std::size_t count) const override { inner_.canonicalize(keys, count); }

 private:
  const Space& inner_;
  mutable std::vector<Key> expanded_;
  mutable std::size_t made_ = 0;
};

class SearchTree {
 public:
  SearchTree(Positions& positions, const detail::Space& space, const detail::Route& route, Depth depth)
      : positions_(positions), space_(space), route_(route), algorithm_(route.stats.algorithm), depth_(depth) {
    for (std::size_t i = 1; i < route.path.size(); ++i)
      before_on_route_[family_of(route.path[i])] = family_of(route.path[i - 1]);
    const Seen seen = positions.model().options().seen;
    forgets_ = algorithm_ == Algorithm::dfs && space.traits().has_progress && seen != Seen::all;
    hang(no_node, nullptr);
  }

  /// False if the tree passed its limit first.
  bool replay(const std::vector<Key>& expanded) {
    if (!(algorithm_ == Algorithm::bfs ? replay_layers(expanded) : replay_in_order(expanded))) return false;
    if (route_.status == Status::solved) mark_solution();
    return true;
  }

  std::size_t visits() const { return visits_; }

  void draw(figure::Drawing& drawing) const {
    for (NodeId id = 0; id < tree_.size(); ++id) {
      const Occurrence& occurrence = tree_[id];
      figure::Node node = positions_.node(occurrence.position, occurrence.step);
      node.number = occurrence.number;
      node.marked = node.edge_marked = occurrence.on_solution;
      node.faint = occurrence.number == 0;
      node.more = !node.faint && tree_.is_leaf(id) && !node.marked && positions_.has_steps(occurrence.position);
      const std::string state = state_of(id);
      if (state == "seen" || state == "dead") node.note = state;
      if (occurrence.step != nullptr && occurrence.step->cost != 1)
        node.move += fmt::format(" costs {}", occurrence.step->cost);
      node.fields.emplace_back("state", figure::json_string(state));
      node.fields.emplace_back("cost", std::to_string(occurrence.cost));
      drawing.tree.add(tree_.parent(id), std::move(node));
    }
  }

 private:
  struct Occurrence {
    Id position;
    const Step* step;
    Cost cost;
    std::uint64_t depth;
    std::size_t number = 0;  ///< Of its visit, if it had one.
    bool on_solution = false;
  };

  struct Family {
    std::vector<NodeId> waiting;
    NodeId visited = no_node;  ///< The latest.
  };

  Id family_of(const Key& key) { return positions_.family(positions_.id_of(key)); }
  Id family_of(NodeId node) const { return positions_.family(tree_[node].position); }

  void hang(NodeId parent, const Step* step) {
    const NodeId node =
        tree_.add(parent, step == nullptr ? Occurrence{Positions::start, nullptr, 0, 0}
                                          : Occurrence{step->to, step, detail::add_cost(tree_[parent].cost, step->cost),
                                                       tree_[parent].depth + 1});
    families_[family_of(node)].waiting.push_back(node);
  }

  bool replay_in_order(const std::vector<Key>& expanded) {
    return std::ranges::all_of(expanded, [&](const Key& key) {
      const NodeId node = occurrence_of(family_of(key));
      return node == no_node || expand(node);
    });
  }

  /// A sweep takes each layer as a set, in whatever order its hashing leaves. A layer is numbered from left to right.
  bool replay_layers(const std::vector<Key>& expanded) {
    std::unordered_set<Id> pending;
    for (const Key& key : expanded) pending.insert(family_of(key));
    for (NodeId node = 0; node < tree_.size(); ++node) {
      if (!pending.contains(family_of(node)) || occurrence_of(family_of(node)) != node) continue;
      pending.erase(family_of(node));
      if (!expand(node)) return false;
    }
    return true;
  }

  /// False if its children do not fit.
  bool expand(NodeId node) {
    if (tree_[node].depth != depth_) {
      const std::vector<Step>& steps = positions_.steps(tree_[node].position);
      if (tree_.size() + steps.size() > figure::most_nodes) return false;
      for (const Step& step : steps) hang(node, &step);
    }
    visit(node);
    return true;
  }

  void visit(NodeId node) {
    tree_[node].number = ++visits_;
    Family& family = families_[family_of(node)];
    std::erase(family.waiting, node);
    family.visited = node;
  }

  /// What the search minimises.
  std::pair<Cost, std::uint64_t> distance(NodeId node) const {
    const bool counts_moves = algorithm_ == Algorithm::dfs || algorithm_ == Algorithm::bfs;
    return {counts_moves ? 0 : tree_[node].cost, algorithm_ == Algorithm::idastar ? 0 : tree_[node].depth};
  }

  /// Least first. A stack favours the latest parent. Among equals, a queue's choice shows in the route that it gave.
  auto turn(NodeId node) const {
    const bool is_stack = algorithm_ == Algorithm::dfs || algorithm_ == Algorithm::idastar;
    const NodeId parent = tree_.parent(node);
    const auto before = before_on_route_.find(family_of(node));
    const bool on_route = parent != no_node && before != before_on_route_.end() && before->second == family_of(parent);
    const std::size_t age = parent == no_node ? 0 : visits_ - tree_[parent].number;
    return std::tuple(algorithm_ == Algorithm::dfs ? decltype(distance(node)){} : distance(node), is_stack ? age : 0,
                      !is_stack && !on_route, node);
  }

  /// None if the search came back to a position for no gain, which it does only to trace its route.
  NodeId occurrence_of(Id id) {
    const Family& family = families_[id];
    NodeId chosen = no_node;
    for (const NodeId node : family.waiting) {
      const bool gains = family.visited == no_node || forgets_ || distance(node) < distance(family.visited);
      if (gains && (chosen == no_node || turn(node) < turn(chosen))) chosen = node;
    }
    return chosen;
  }

  void mark_solution() {
    const Id goal = family_of(route_.path.back());
    if (const NodeId waiting = occurrence_of(goal); waiting != no_node) visit(waiting);
    for (NodeId node = families_[goal].visited; node != no_node; node = tree_.parent(node))
      tree_[node].on_solution = true;
  }

  std::string state_of(NodeId node) const {
    if (tree_[node].number != 0) return "visited";
    const detail::Facts facts =
        space_.facts(positions_.key(tree_[node].position).data(), detail::ask_ending | detail::ask_dead);
    if (facts.dead && !facts.over) return "dead";
    const Family& family = families_.at(family_of(node));
    return family.visited != no_node || family.waiting.front() != node ? "seen" : "unvisited";
  }

  Positions& positions_;
  const detail::Space& space_;
  const detail::Route& route_;
  Algorithm algorithm_;
  Depth depth_;
  bool forgets_ = false;  ///< The search may visit a position again without a shorter way to it.
  figure::Tree<Occurrence> tree_;
  std::unordered_map<Id, Family> families_;
  std::unordered_map<Id, Id> before_on_route_;
  std::size_t visits_ = 0;
};

/// IDA* starts afresh for each bound, and at last walks down its solution. Returns the number of passes.
std::size_t keep_last_pass(std::vector<Key>& expanded, const detail::Route& route) {
  if (route.status == Status::solved) expanded.resize(expanded.size() + 1 - route.path.size());
  if (expanded.empty()) return 1;
  const Key start = expanded.front();
  const auto passes = static_cast<std::size_t>(std::ranges::count(expanded, start));
  expanded.erase(expanded.begin(), std::ranges::find(expanded | std::views::reverse, start).base() - 1);
  return passes;
}

std::string ending_of(const detail::Route& route) {
  if (route.status == Status::unsolvable) return "No goal can be reached.";
  if (route.status == Status::stopped) return fmt::format("No goal was found before {}.", route.reason);
  const std::size_t length = route.path.size() - 1;
  return fmt::format("It found a solution of {}{}{}.", counted(length, "move"),
                     std::cmp_equal(route.cost, length) ? "" : fmt::format(" that costs {}", route.cost),
                     route.optimal ? ", and none is better" : "");
}

}  // namespace

figure::Drawing search_tree(Positions& positions, Depth depth, Result& result) {
  Options options = positions.model().options();
  options.budget = positions.meter().budget();
  options.budget.threads = 1;
  options.budget.depth = depth;
  Meter meter(options.budget);
  const auto space = positions.model().space(meter, options.fold);
  Recorder recorder(*space);
  detail::Route route;
  bool within_budget = true;
  try {
    route = detail::search_puzzle(recorder, options, meter);
    within_budget = route.status != Status::stopped || route.reason == detail::Stopped(detail::Limit::depth).what();
    if (route.status == Status::solved) detail::replay(*space, route);
  } catch (const Recorder::Full&) {
    route.stats.algorithm =
        detail::plan(detail::question_of(options), space->traits(), {}, options.budget).plain.algorithm;
    route.reason = "the picture was full";
  }

  std::vector<Key> expanded = recorder.take();
  const std::size_t passes = route.stats.algorithm == Algorithm::idastar ? keep_last_pass(expanded, route) : 1;
  SearchTree tree(positions, *space, route, depth);
  const bool whole = tree.replay(expanded);
  figure::Drawing drawing = blank_drawing(positions);
  tree.draw(drawing);
  drawing.key.emplace_back("Numbers give the order of the visits. A dashed position was not visited there.");
  drawing.remarks.push_back(fmt::format(
      "Search: {}, {}{}. {}", name_of(route.stats.algorithm), counted(tree.visits(), "visit") + (whole ? "" : " drawn"),
      passes > 1 ? fmt::format(" in the last of {} passes", passes) : "", ending_of(route)));
  if (!whole)
    drawing.remarks.push_back(fmt::format("Cut to fit the limit of {}.", counted(figure::most_nodes, "node")));
  const char* const unsolved = route.status == Status::unsolvable ? "unsolvable" : "stopped";
  drawing.fields = {{"complete", whole && route.status != Status::stopped ? "true" : "false"},
                    {"search", figure::json_string(route.status == Status::solved ? "solved" : unsolved)},
                    {"visited", std::to_string(tree.visits())},
                    {"length", route.path.empty() ? "null" : std::to_string(route.path.size() - 1)}};
  result = static_cast<const Result&>(route);
  // The question was what the search visits, and that is answered even where the puzzle is not.
  result.status = within_budget ? Status::solved : Status::stopped;
  if (within_budget) result.reason.clear();
  return drawing;
}

}  // namespace ramify::explore

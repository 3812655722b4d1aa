// The positions that a best-first search has reached, and the order in which it opens them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/bucket_queue.hpp>
#include <ramify/store/key_index.hpp>
#include <span>
#include <tuple>
#include <vector>

namespace ramify::detail {

enum class Guidance : std::uint8_t {
  none,    ///< By cost so far.
  exact,   ///< By cost plus estimate, which must be an admissible heuristic.
  greedy,  ///< The estimate counts several times over, and the first way to a position is kept.
};

/// Among equal bounds the position nearer the goal is opened first, then the one reached in fewer moves.
/// A position is opened again when a better way to it turns up, so the estimate need not be consistent.
class Frontier {
 public:
  static constexpr Cost greed = 3;

  /// `roots` are canonical keys, side by side.
  Frontier(const Space& space, Meter& meter, Guidance guidance, std::span<const Word> roots)
      : space_(space),
        meter_(meter),
        guidance_(guidance),
        index_(meter, space.words()),
        nodes_(meter),
        open_(meter),
        children_(space) {
    for (std::size_t at = 0; at < roots.size(); at += space.words()) {
      const Id id = index_.insert(&roots[at]).first;
      offer(id, {.cost = 0, .estimate = 0, .parent = id, .length = 0});
    }
    open_improved(0);
  }

  bool exhausted() const { return open_.empty(); }
  std::size_t open_count() const { return open_.size(); }
  /// The priority of the next position to be opened.
  const Priority& next() const { return open_.urgency(); }
  /// No way to a goal costs less, except those that were found.
  Cost at_least() const { return at_least_; }
  bool has_open_within_depth() const { return open_within_depth_ > 0; }
  bool dropped_dead() const { return dropped_dead_; }

  const KeyIndex& index() const { return index_; }
  /// The positions to which the last step found a first or a better way.
  std::span<const Id> improved() const { return improved_; }
  bool is_goal(Id id) const { return nodes_[id].estimate == goal; }
  Cost cost(Id id) const { return nodes_[id].cost; }
  std::uint32_t length(Id id) const { return nodes_[id].length; }

  /// From a root to the position.
  std::vector<Key> path_to(Id id) const {
    need_room_for_path(meter_, length(id), space_.words());
    std::vector<Key> path{index_.copy(id)};
    for (; nodes_[id].parent != id; id = nodes_[id].parent) path.push_back(index_.copy(nodes_[id].parent));
    std::ranges::reverse(path);
    return path;
  }

  /// Opens a batch of positions of one priority, so that their children's look-ups overlap.
  void step() {
    take_batch();
    children_.expand(parent_keys_.data(), parents_.size(), Listing::folded);
    batch_.record(parents_.size(), children_.size());
    const std::size_t known = index_.size();
    number_children();
    improved_.clear();
    for (std::size_t i = 0; i < parents_.size(); ++i) {
      const Node parent = nodes_[parents_[i]];
      for (std::size_t child = children_.begin_of(i); child < children_.end_of(i); ++child) {
        offer(ids_[child], {add_cost(parent.cost, children_.edge(child).cost), 0, parents_[i], parent.length + 1});
      }
    }
    open_improved(known);
  }

 private:
  static constexpr std::size_t most_parents = 32;
  // In place of an estimate, for positions that are never opened.
  static constexpr Cost goal = -1;
  static constexpr Cost dead = -2;

  struct Node {
    Cost cost;
    Cost estimate;
    Id parent;  ///< A root is its own.
    std::uint32_t length;
  };

  Priority priority_of(const Node& node) const {
    const Cost room = std::numeric_limits<Cost>::max() - node.cost;
    const Cost ahead = guidance_ == Guidance::greedy ? greed * std::min(node.estimate, room / greed) : node.estimate;
    return {add_cost(node.cost, ahead), node.estimate, node.length};
  }

  void take_batch() {
    const Priority priority = next();
    parents_.clear();
    parent_keys_.clear();
    do {
      const Id id = open_.front();
      parents_.push_back(id);
      parent_keys_.insert(parent_keys_.end(), index_.key(id), index_.key(id + 1));
      pop();
      drop_outdated();
    } while (parents_.size() < batch_.next(most_parents) && !exhausted() && next() == priority);
    meter_.set_depth(priority.length);
    meter_.visit(parents_.size());
  }

  void pop() {
    if (next().length <= meter_.depth_limit()) --open_within_depth_;
    open_.pop();
  }

  /// An entry stays in the queue when a better way to its position is found.
  void drop_outdated() {
    while (!exhausted() && priority_of(nodes_[open_.front()]) != next()) pop();
  }

  void number_children() {
    ids_.resize(children_.size());
    for (std::size_t i = 0; i < ids_.size(); ++i) index_.prefetch(children_.key(i));
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      ids_[i] = index_.insert(children_.key(i)).first;
      if (ids_[i] < nodes_.size()) __builtin_prefetch(&nodes_[ids_[i]]);
    }
  }

  void offer(Id id, Node way) {
    if (id == nodes_.size()) {
      nodes_.push_back(way);
    } else {
      Node& node = nodes_[id];
      if (guidance_ == Guidance::greedy || std::tie(way.cost, way.length) >= std::tie(node.cost, node.length)) return;
      way.estimate = node.estimate;
      node = way;
    }
    improved_.push_back(id);
  }

  /// The positions numbered from `fresh` on are still to be judged.
  void open_improved(std::size_t fresh) {
    facts_.resize(index_.size() - fresh);
    const Questions asked = ask_ending | ask_dead | (guidance_ == Guidance::none ? 0 : ask_estimate);
    space_.evaluate(index_.key(fresh), facts_.size(), asked, facts_.data());
    for (const Facts& facts : facts_) nodes_[fresh++].estimate = estimate_from(facts);
    for (const Id id : improved_) {
      const Node& node = nodes_[id];
      dropped_dead_ = dropped_dead_ || node.estimate == dead;
      if (node.estimate < 0) continue;
      if (node.length <= meter_.depth_limit()) ++open_within_depth_;
      open_.push(priority_of(node), id);
    }
    drop_outdated();
    if (guidance_ != Guidance::greedy && !exhausted()) at_least_ = std::max(at_least_, next().bound);
  }

  Cost estimate_from(const Facts& facts) const {
    if (facts.over) return goal;
    if (facts.dead) return dead;
    return std::max<Cost>(space_.traits().unit_cost ? 1 : 0, guidance_ == Guidance::none ? 0 : facts.estimate);
  }

  const Space& space_;
  Meter& meter_;
  Guidance guidance_;
  KeyIndex index_;
  Buffer<Node> nodes_;
  BucketQueue open_;
  std::size_t open_within_depth_ = 0;
  Cost at_least_ = 0;
  bool dropped_dead_ = false;

  // One step's room.
  BatchSize batch_;
  Children children_;
  std::vector<Id> parents_;
  std::vector<Word> parent_keys_;
  std::vector<Id> ids_;
  std::vector<Facts> facts_;
  std::vector<Id> improved_;
};

}  // namespace ramify::detail

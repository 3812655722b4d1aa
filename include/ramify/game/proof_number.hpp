// Depth-first proof-number search (df-pn): it goes wherever the fewest positions are left to prove or to disprove.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/game/solver.hpp>
#include <ramify/store/key_index.hpp>

namespace ramify::detail {

/// Keeps every position that it makes. Throws `GameLoops` if it meets a loop.
class ProofNumberSearch final : public GameSolver {
 public:
  ProofNumberSearch(const Space& space, Meter& meter)
      : space_(space),
        meter_(meter),
        children_(space),
        questions_(meter, space.words() + 1),
        nodes_(meter),
        links_(meter),
        path_(meter) {}

  bool has_distances() const override { return false; }
  std::uint64_t patience() const override { return 1 << 14; }

  void describe(Result& result) const override {
    result.stats.algorithm = Algorithm::proof;
    if (space_.traits().folds) assume(result, "symmetry");
    if (space_.traits().has_bounds) assume(result, "bounds");
  }

  /// First who wins, then by how much: in strides that grow, and then halve.
  Value value(const Key& position) override {
    const auto has = [&](Score least) { return *reaches(position, least, UINT64_MAX); };
    const Score sign = has(1) ? 1 : -1;
    if (sign < 0 && has(0)) return {};
    Score low = 1;
    Score high = space_.traits().scored ? unbounded : 1;
    while (low < high) {
      const Score asked = low + std::min(low, (high - low + 1) / 2);
      if (sign > 0 ? has(asked) : !has(1 - asked)) {
        low = asked;
      } else {
        high = asked - 1;
      }
    }
    return {sign * low, 0};
  }

  bool achieves(const Key& next, bool again, const Value& wanted) override {
    return *achieves_within(next, again, wanted, UINT64_MAX);
  }

  std::optional<bool> achieves_within(const Key& next, bool again, const Value& wanted, std::uint64_t effort) override {
    const auto reached = reaches(next, again ? wanted.score : 1 - wanted.score, effort);
    return reached ? std::optional(*reached == again) : std::nullopt;
  }

  /// Whether the mover scores at least so much, or nothing if that takes more than `effort` new positions.
  std::optional<bool> reaches(const Key& position, Score least, std::uint64_t effort) {
    for (const Frame& frame : path_) nodes_[frame.node].on_path = false;
    path_.clear();
    const Key folded = space_.folded(position);
    const Id root = node_of(folded.data(), least, space_.facts(folded.data(), ask_ending));
    const std::size_t before = nodes_.size();
    Ticker ticker(meter_);
    for (enter(root, {infinite, infinite}); !path_.empty(); ticker.tick()) {
      if (nodes_.size() - before > effort) return std::nullopt;
      step();
    }
    return nodes_[root].numbers.proof == 0;
  }

 private:
  using Number = std::uint32_t;
  static constexpr Number infinite = UINT32_MAX;

  /// For the mover.
  struct Numbers {
    Number proof;
    Number disproof;
  };

  /// A position, and the score that its mover is asked to reach.
  struct Node {
    Numbers numbers;
    std::size_t first_link;
    std::uint32_t links;  ///< 0 until it is expanded.
    bool on_path;
  };

  struct Link {
    Id node;
    bool again;
  };

  struct Frame {
    Id node;
    Numbers thresholds;
  };

  static Numbers settled(bool proved) { return proved ? Numbers{0, infinite} : Numbers{infinite, 0}; }
  static Numbers across(const Link& link, Numbers numbers) {
    return link.again ? numbers : Numbers{numbers.disproof, numbers.proof};
  }
  static Number capped(std::uint64_t number, Number cap) {
    return static_cast<Number>(std::min<std::uint64_t>(number, cap));
  }

  Score score_of(Score score) const { return space_.traits().scored ? score : std::clamp<Score>(score, -1, 1); }

  Id node_of(const Word* position, Score least, const Facts& facts) {
    question_.assign(position, position + space_.words());
    question_.push_back(static_cast<Word>(least));
    const Bounds known = facts.over ? Bounds{facts.score, facts.score} : space_.bounds(position);
    const bool proved = score_of(known.low) >= least;
    // The node comes first, so that a budget which ends here leaves no question without one.
    nodes_.resize(questions_.size() + 1);
    const auto [id, fresh] = questions_.insert(question_.data());
    if (fresh) nodes_[id] = {proved || score_of(known.high) < least ? settled(proved) : Numbers{1, 1}, 0, 0, false};
    return id;
  }

  void enter(Id id, Numbers thresholds) {
    if (nodes_[id].numbers.proof == 0 || nodes_[id].numbers.disproof == 0) return;
    if (nodes_[id].on_path) throw GameLoops("play can go round in circles");
    if (path_.size() >= meter_.depth_limit()) throw Stopped(Limit::depth);
    if (nodes_[id].links == 0 && !expand(id)) return;
    path_.push_back({id, thresholds});
    nodes_[id].on_path = true;
  }

  /// False if the mover is stuck.
  bool expand(Id id) {
    const Key position = questions_.copy(id);
    const auto least = static_cast<Score>(position.back());
    children_.expand(position.data(), 1, Listing::folded);
    if (children_.size() == 0) {
      nodes_[id].numbers = settled(score_of(space_.facts(position.data(), ask_ending).score) >= least);
      return false;
    }
    const auto facts = children_.evaluate(ask_ending);
    const std::size_t first = links_.size();
    for (std::size_t i = 0; i < facts.size(); ++i) {
      const bool again = children_.edge(i).again;
      links_.push_back({node_of(children_.key(i), again ? least : 1 - least, facts[i]), again});
    }
    nodes_[id].first_link = first;
    nodes_[id].links = static_cast<std::uint32_t>(facts.size());
    return true;
  }

  /// Backs up the last node of the path, and then leaves it or enters its most proving child.
  void step() {
    const auto [id, thresholds] = path_.back();
    Node& node = nodes_[id];
    Link best{};
    Numbers easiest{infinite, 0};
    Number second = infinite;
    std::uint64_t sum = 0;
    for (const Link& link : std::span(&links_[node.first_link], node.links)) {
      const Numbers child = across(link, nodes_[link.node].numbers);
      sum += child.disproof;
      second = std::min(second, std::max(child.proof, easiest.proof));
      if (child.proof >= easiest.proof) continue;
      best = link;
      easiest = child;
    }
    // Sums count a transposition many times over, so they can grow without end. Only a proof makes one infinite.
    node.numbers = easiest.proof == 0 ? settled(true) : Numbers{easiest.proof, capped(sum, infinite - 1)};
    if (node.numbers.proof >= thresholds.proof || node.numbers.disproof >= thresholds.disproof) {
      node.on_path = false;
      path_.pop_back();
      return;
    }
    // Staying a quarter longer than the second best allows saves most of the switches between the two.
    const Number proof = capped(std::uint64_t{second} + (second / 4) + 1, thresholds.proof);
    const Number disproof =
        capped(std::uint64_t{thresholds.disproof} - node.numbers.disproof + easiest.disproof, infinite);
    enter(best.node, across(best, {proof, disproof}));
  }

  const Space& space_;
  Meter& meter_;
  Children children_;
  Key question_;
  KeyIndex questions_;
  Buffer<Node> nodes_;
  Buffer<Link> links_;
  Buffer<Frame> path_;
};

}  // namespace ramify::detail

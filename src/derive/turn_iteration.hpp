// IDA* on patterns whose largest distance counts. A node is only its spot in each pattern's space.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <utility>

#include "derive/permutation_puzzle.hpp"

namespace ramify::derive {

struct TurnModel {
  static constexpr std::size_t most_patterns = 16;
  /// The first two patterns have one each, and each later one has twice as many.
  static constexpr unsigned probes = 5;

  struct Node {
    const Node* parent;  ///< Valid while it is probed. Most nodes fail a probe, so the spots are filled only then.
    std::uint8_t move;
    std::uint8_t depth;  ///< The largest so far, as the databases give it.
    std::array<Column, most_patterns> columns;
    std::array<std::uint32_t, most_patterns> rows;
  };

  struct Tables {
    const Link* links;
    const Column* orders;
    const std::uint8_t* depths;
    std::size_t columns;
  };

  std::array<Tables, most_patterns> tables{};
  std::size_t patterns = 0;
  std::size_t moves = 0;

  static void expand(const Node& node, detail::MoveSet allowed, const auto& add) {
    while (allowed != 0) {
      const unsigned move = detail::take_move(allowed);
      Node& child = add(move);
      child.parent = &node;
      child.move = static_cast<std::uint8_t>(move);
      child.depth = 1;
    }
  }

  void aim(Node& node, unsigned probe) const {
    for (std::size_t i = begin_of(probe); i < end_of(probe); ++i) {
      const Link link = tables[i].links[(node.parent->rows[i] * moves) + node.move];
      node.rows[i] = link.row;
      node.columns[i] = tables[i].orders[(link.table * tables[i].columns) + node.parent->columns[i]];
      __builtin_prefetch(entry(node, i));
    }
  }

  Cost estimate(Node& node, unsigned probe) const {
    for (std::size_t i = begin_of(probe); i < end_of(probe); ++i) node.depth = std::max(node.depth, *entry(node, i));
    return node.depth - 1;
  }

  /// The patterns may leave pieces out, so `confirms` has the last word.
  static bool is_goal(const Node& /*node*/) { return true; }

  static std::size_t begin_of(unsigned probe) { return (std::size_t{1} << probe) / 2; }
  std::size_t end_of(unsigned probe) const { return std::min(std::size_t{1} << probe, patterns); }
  const std::uint8_t* entry(const Node& node, std::size_t i) const {
    return tables[i].depths + (node.rows[i] * tables[i].columns) + node.columns[i];
  }
};

class TurnIteration final : public detail::IdaIteration {
 public:
  using Test = std::function<bool(detail::MoveSpan)>;

  TurnIteration(std::span<const PatternDatabase> databases, std::span<const Spot> start, detail::MoveFilter filter,
                Test solves)
      : filter_(filter), solves_(std::move(solves)) {
    model_.patterns = databases.size();
    model_.moves = filter.moves;
    root_.depth = 1;
    for (std::size_t i = 0; i < databases.size(); ++i) {
      const RankedSpace& space = databases[i].abstraction->space;
      model_.tables.at(i) = {space.links(0).data(), space.table(0), databases[i].depths, space.columns()};
      root_.rows.at(i) = start[i].row;
      root_.columns.at(i) = start[i].column;
      root_.depth = std::max(root_.depth, *model_.entry(root_, i));
    }
  }

  void run(detail::IdaWorker& worker) const override { descend(model_, root_, root_.depth - 1, filter_, worker); }
  bool confirms(detail::MoveSpan moves) const override { return solves_(moves); }

 private:
  TurnModel model_;
  TurnModel::Node root_{};
  detail::MoveFilter filter_;
  Test solves_;
};

}  // namespace ramify::derive

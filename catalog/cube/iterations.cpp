#include "catalog/cube/iterations.hpp"

#include <algorithm>
#include <array>
#include <ramify/model/model_space.hpp>
#include <ramify/puzzle/redundant.hpp>

namespace ramify::cube {
namespace {

using detail::IdaWorker;
using detail::MoveSpan;
using detail::take_move;
using detail::Word;

/// Drops a second turn of one face, and one order of two opposite faces. Turns only permute stickers, so the
/// solved cube speaks for every position.
const detail::MoveAutomaton& automaton() {
  static const detail::MoveAutomaton pairs = [] {
    struct Stickers {
      using State = Cube;
    };
    const auto play = [](const Word* from, unsigned move, Word* to) {
      detail::pack<Stickers>(detail::unpack<Stickers>(from) * face_turn(move), to);
      return true;
    };
    constexpr std::size_t within_two_turns = 262;
    Meter meter;
    return detail::find_redundant(meter, move_count, std::array{detail::key_of<Stickers>({})}, play, within_two_turns);
  }();
  return pairs;
}

/// Follows the distances to being settled about the first `Axes` axes, one probe each.
template <unsigned Axes>
class Settling {
 public:
  struct Node {
    std::array<Axis, Axes> axes;
    std::array<std::uint8_t, Axes> distances;
    std::uint8_t move;
  };

  explicit Settling(const AxisTable& table) : table_(table) {}

  void aim(Node& node, unsigned probe) const {
    node.axes[probe] = coordinates().after(node.axes[probe], node.move);
    __builtin_prefetch(table_.word_of(node.axes[probe]));
  }

  Cost estimate(Node& node, unsigned probe) const {
    const unsigned distance = table_.distance(node.axes[probe], node.distances[probe]);
    node.distances[probe] = static_cast<std::uint8_t>(distance);
    return distance;
  }

 protected:
  const Coordinates& coordinates() const { return table_.coordinates(); }

  Node node_of(const Cube& cube) const {
    Node node{};
    for (unsigned i = 0; i < Axes; ++i) {
      node.axes[i] = coordinates().axis_of(cube, i * axis_symmetries);
      node.distances[i] = static_cast<std::uint8_t>(table_.distance(node.axes[i]));
    }
    return node;
  }

  /// Each child is a copy that knows its move. A probe makes the move on its own part, if the child gets that far.
  void copy_for_each(const auto& node, MoveSet moves, auto add) const {
    for (const Axis& axis : node.axes) {
      const auto& classes = coordinates().class_after[axis.edge_class];
      __builtin_prefetch(&classes.front());
      __builtin_prefetch(&classes.back());
    }
    while (moves != 0) {
      const unsigned move = take_move(moves);
      auto& child = add(move) = node;
      child.move = static_cast<std::uint8_t>(move);
    }
  }

 private:
  const AxisTable& table_;
};

/// A fourth probe looks at the placing. Without it, patterns that are settled about every axis would be searched blind.
class Whole final : public detail::IdaIteration, Settling<3> {
 public:
  static constexpr unsigned probes = 4;
  struct Node : Settling::Node {
    Placing placing;
  };

  Whole(const Cube& cube, const AxisTable& table) : Settling(table), root_{node_of(cube), placing_of(cube)} {}

  void run(IdaWorker& dive) const override {
    detail::descend(*this, root_, from_axes(root_), automaton().filter(), dive);
  }

  void expand(const Node& node, MoveSet allowed, auto add) const { copy_for_each(node, allowed, add); }

  void aim(Node& node, unsigned probe) const {
    if (probe < 3) {
      Settling::aim(node, probe);
    } else {
      node.placing = coordinates().after(node.placing, node.move);
      __builtin_prefetch(&coordinates().near_distance[Coordinates::slot_of(node.placing)]);
    }
  }

  Cost estimate(Node& node, unsigned probe) const {
    if (probe == 3) return coordinates().near_distance[Coordinates::slot_of(node.placing)];
    const Cost distance = Settling::estimate(node, probe);
    return probe < 2 ? distance : from_axes(node);
  }

  bool is_goal(const Node& node) const { return node.placing == solved_ && from_axes(node) == 0; }

 private:
  /// A solution's last turn leaves the cube settled about that turn's axis, so one axis is settled a turn early.
  static Cost from_axes(const Node& node) {
    const int least = std::min({node.distances[0], node.distances[1], node.distances[2]});
    const int most = std::max({node.distances[0], node.distances[1], node.distances[2]});
    return std::max(most, least + (least > 0 ? 1 : 0));
  }

  Node root_;
  Placing solved_ = placing_of({});
};

/// From a settled cube to the solved one.
class SecondPhase final : public detail::IdaIteration {
 public:
  using Node = Arrangement;
  static constexpr unsigned probes = 2;

  SecondPhase(const Coordinates& tables, const Cube& cube, const detail::MoveFilter& filter)
      : tables_(tables), root_(arrangement_of(cube)), filter_(filter) {}

  void run(IdaWorker& dive) const override {
    detail::descend(*this, root_, std::max(estimate(root_, 0), estimate(root_, 1)), filter_, dive);
  }

  void expand(const Node& node, MoveSet allowed, auto add) const {
    for (allowed &= settled_moves; allowed != 0;) {
      const unsigned move = take_move(allowed);
      add(move) = {tables_.corners_after[node.corners][move], tables_.edges_after[node.edges][move],
                   tables_.middle_after[node.middle][move]};
    }
  }

  Cost estimate(const Node& node, unsigned probe) const {
    return probe == 0 ? tables_.corner_distance[node.corners][node.middle]
                      : tables_.edge_distance[node.edges][node.middle];
  }

  static bool is_goal(const Node& node) { return node.corners == 0; }

 private:
  const Coordinates& tables_;
  Node root_;
  detail::MoveFilter filter_;
};

class FirstPhase final : public detail::FirstPhase, public Settling<1> {
 public:
  static constexpr unsigned probes = 1;

  FirstPhase(const Cube& cube, const AxisTable& table) : Settling(table), cube_(cube), root_(node_of(cube)) {}

  void run(IdaWorker& dive) const override {
    detail::descend(*this, root_, root_.distances[0], automaton().filter(), dive);
  }

  std::unique_ptr<IdaIteration> rest(MoveSpan moves) const override {
    return std::make_unique<SecondPhase>(coordinates(), after(cube_, moves), automaton().filter(moves));
  }

  /// Wandering among settled cubes is the second phase's work.
  void expand(const Node& node, MoveSet allowed, auto add) const {
    copy_for_each(node, node.distances[0] == 0 ? allowed & ~settled_moves : allowed, add);
  }

  static bool is_goal(const Node& /*node*/) { return true; }

 private:
  Cube cube_;
  Node root_;
};

}  // namespace

std::unique_ptr<detail::IdaIteration> whole_iteration(const Cube& cube, const AxisTable& table) {
  return std::make_unique<Whole>(cube, table);
}

std::unique_ptr<detail::FirstPhase> settling_iteration(const Cube& cube, const AxisTable& table) {
  return std::make_unique<FirstPhase>(cube, table);
}

}  // namespace ramify::cube

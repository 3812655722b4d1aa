#include "catalog/cube/descents.hpp"

#include <algorithm>
#include <array>
#include <ramify/model/model_space.hpp>
#include <ramify/puzzle/redundant.hpp>

namespace ramify::catalog::cube {
namespace {

using detail::Dive;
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
struct Settling {
  static constexpr unsigned probes = Axes;
  struct Node {
    std::array<Axis, Axes> axes;
    std::array<std::uint8_t, Axes> distances;
    std::uint8_t move;
  };

  const AxisTable& table;

  Node root(const Cube& cube) const {
    Node node{};
    for (unsigned i = 0; i < Axes; ++i) {
      node.axes[i] = table.coordinates().axis_of(cube, i * axis_symmetries);
      node.distances[i] = static_cast<std::uint8_t>(table.distance(node.axes[i]));
    }
    return node;
  }

  void expand(const Node& node, MoveSet allowed, auto add) const {
    for (const Axis& axis : node.axes) {
      const auto& classes = table.coordinates().class_after[axis.edge_class];
      __builtin_prefetch(&classes.front());
      __builtin_prefetch(&classes.back());
    }
    // Wandering among settled cubes is the second phase's work.
    if (Axes == 1 && node.distances[0] == 0) allowed &= ~settled_moves;
    while (allowed != 0) {
      const unsigned move = take_move(allowed);
      Node& child = add(move) = node;
      child.move = static_cast<std::uint8_t>(move);
    }
  }

  void aim(Node& node, unsigned probe) const {
    node.axes[probe] = table.coordinates().after(node.axes[probe], node.move);
    __builtin_prefetch(table.word_of(node.axes[probe]));
  }

  Cost estimate(Node& node, unsigned probe) const {
    const unsigned distance = table.distance(node.axes[probe], node.distances[probe]);
    node.distances[probe] = static_cast<std::uint8_t>(distance);
    return probe + 1 < Axes ? distance : estimate(node);
  }

  /// A solution's last turn leaves the cube settled about that turn's axis, so one axis is settled a turn early.
  static Cost estimate(const Node& node) {
    if constexpr (Axes == 1) {
      return node.distances[0];
    } else {
      const auto [a, b, c] = node.distances;
      const int least = std::min(a, std::min(b, c));
      return std::max<int>(least + (least > 0 ? 1 : 0), std::max(a, std::max(b, c)));
    }
  }

  static bool is_goal(const Node& /*node*/) { return true; }
};

template <unsigned Axes, class Base>
class SettlingDescent : public Base {
 public:
  SettlingDescent(const Cube& cube, const AxisTable& table) : cube_(cube), model_{table}, root_(model_.root(cube)) {}

  void run(Dive& dive) const override {
    detail::descend(model_, root_, Settling<Axes>::estimate(root_), automaton().filter(), dive);
  }

 protected:
  Cube cube_;
  Settling<Axes> model_;
  typename Settling<Axes>::Node root_;
};

class WholeDescent final : public SettlingDescent<3, detail::Descent> {
 public:
  using SettlingDescent::SettlingDescent;
  bool confirms(MoveSpan moves) const override { return after(cube_, moves) == Cube{}; }
};

/// From a settled cube to the solved one.
class Arranging final : public detail::Descent {
 public:
  using Node = Arrangement;
  static constexpr unsigned probes = 2;

  Arranging(const Coordinates& tables, const Cube& cube, const detail::MoveFilter& filter)
      : tables_(tables), root_(arrangement_of(cube)), filter_(filter) {}

  void run(Dive& dive) const override {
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

class TwoPhaseDescent final : public SettlingDescent<1, detail::FirstPhase> {
 public:
  using SettlingDescent::SettlingDescent;

  std::unique_ptr<Descent> rest(MoveSpan moves) const override {
    return std::make_unique<Arranging>(model_.table.coordinates(), after(cube_, moves), automaton().filter(moves));
  }
};

}  // namespace

std::unique_ptr<detail::Descent> whole_descent(const Cube& cube, const AxisTable& table) {
  return std::make_unique<WholeDescent>(cube, table);
}

std::unique_ptr<detail::FirstPhase> settling_descent(const Cube& cube, const AxisTable& table) {
  return std::make_unique<TwoPhaseDescent>(cube, table);
}

}  // namespace ramify::catalog::cube

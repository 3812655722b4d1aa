#include "derive/slide_iteration.hpp"

#include <algorithm>
#include <array>

namespace ramify::derive {
namespace {

using detail::MoveSet;

template <std::size_t Slots, std::size_t Patterns, unsigned Views>
class SlideIteration final : public detail::IdaIteration {
 public:
  static constexpr unsigned probes = Views;

  struct Node {
    std::uint32_t spots[Views][Patterns];
    std::uint8_t depths[Views][Patterns];
    std::uint8_t owners[Slots];  ///< A nibble for each view.
    std::uint16_t sums[Views];
    std::uint16_t arc;   ///< The last move's.
    std::uint8_t moved;  ///< The owners of the piece that it moved.
    Slot blank;
  };

  explicit SlideIteration(const SlideSearch& search) : filter_(search.filter), arcs_(search.graph.arcs().size()) {
    for (std::size_t arc = 0; arc < arcs_; ++arc) {
      const auto [from, to, move] = search.graph.arcs()[arc];
      const std::vector<Slot>& images = search.views.back().images;
      legal_[from] |= MoveSet{1} << move;
      steps_[from][move] = {static_cast<std::uint16_t>(arc), to};
      image_arcs_[arc] = static_cast<std::uint16_t>(search.graph.arc_between(images[from], images[to]));
    }
    for (const Place home : search.blank.homes) is_home_[home.slot] = true;
    for (std::size_t i = 0; i < search.databases.size(); ++i) {
      const Abstraction& abstraction = *search.databases[i].abstraction;
      tables_[i] = {abstraction.steps.data(), abstraction.space.table(0), search.databases[i].depths,
                    abstraction.space.columns()};
    }
    root_.blank = search.blank.at.slot;
    for (unsigned view = 0; view < Views; ++view) place(search.views[view], view);
  }

  void run(detail::IdaWorker& worker) const override {
    descend(*this, root_, std::ranges::max(root_.sums), filter_, worker);
  }

  void expand(const Node& node, MoveSet allowed, const auto& add) const {
    const Slot blank = node.blank;
    for (allowed &= legal_[blank]; allowed != 0;) {
      const unsigned move = detail::take_move(allowed);
      const Step step = steps_[blank][move];
      const std::uint8_t moved = node.owners[step.to];
      Node& child = add(move);
      child = node;
      child.owners[blank] = child.moved = moved;
      child.blank = step.to;
      child.arc = step.arc;
    }
  }

  void aim(Node& node, unsigned view) const {
    const unsigned pattern = pattern_moved(node, view);
    const Tables& tables = tables_[pattern];
    const std::uint32_t spot = node.spots[view][pattern];
    const std::uint32_t step =
        tables.steps[(spot / slide_columns * arcs_) + (view == 0 ? node.arc : image_arcs_[node.arc])];
    const Column column = tables.orders[(step % slide_columns * tables.columns) + (spot % slide_columns)];
    node.spots[view][pattern] = step - (step % slide_columns) + column;
    __builtin_prefetch(tables.entry(node.spots[view][pattern]));
  }

  Cost estimate(Node& node, unsigned view) const {
    const unsigned pattern = pattern_moved(node, view);
    const std::uint8_t depth = *tables_[pattern].entry(node.spots[view][pattern]);
    const auto sum = static_cast<std::uint16_t>(node.sums[view] + depth - node.depths[view][pattern]);
    node.depths[view][pattern] = depth;
    return node.sums[view] = sum;
  }

  bool is_goal(const Node& node) const { return is_home_[node.blank]; }

 private:
  struct Step {
    std::uint16_t arc;
    Slot to;
  };

  struct Tables {
    const std::uint32_t* steps;
    const Column* orders;
    const std::uint8_t* depths;
    std::size_t columns;

    const std::uint8_t* entry(std::uint32_t spot) const {
      return depths + (spot / slide_columns * columns) + (spot % slide_columns);
    }
  };

  static unsigned pattern_moved(const Node& node, unsigned view) { return (node.moved >> (4 * view)) & 15U; }

  void place(const View& start, unsigned view) {
    for (std::size_t slot = 0; slot < start.owners.size(); ++slot)
      root_.owners[slot] |= static_cast<std::uint8_t>(start.owners[slot] << (4 * view));
    for (std::size_t i = 0; i < start.spots.size(); ++i) {
      root_.spots[view][i] = (start.spots[i].row * slide_columns) + start.spots[i].column;
      root_.depths[view][i] = *tables_[i].entry(root_.spots[view][i]);
      root_.sums[view] = static_cast<std::uint16_t>(root_.sums[view] + root_.depths[view][i] - 1);
    }
  }

  detail::MoveFilter filter_;
  std::size_t arcs_;
  Tables tables_[Patterns]{};
  MoveSet legal_[Slots]{};
  Step steps_[Slots][detail::most_numbered_moves]{};
  std::uint16_t image_arcs_[Slots * Slots]{};
  bool is_home_[Slots]{};
  Node root_{};
};

template <std::size_t Slots, std::size_t Patterns>
std::unique_ptr<detail::IdaIteration> sized(const SlideSearch& search) {
  if (search.views.size() == 1) return std::make_unique<SlideIteration<Slots, Patterns, 1>>(search);
  return std::make_unique<SlideIteration<Slots, Patterns, 2>>(search);
}

}  // namespace

std::unique_ptr<detail::IdaIteration> slide_iteration(const SlideSearch& search) {
  if (search.databases.size() > few_patterns) return sized<many_slots, many_patterns>(search);
  return search.graph.slots() > few_slots ? sized<many_slots, few_patterns>(search)
                                          : sized<few_slots, few_patterns>(search);
}

}  // namespace ramify::derive

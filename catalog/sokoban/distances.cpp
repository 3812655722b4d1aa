#include "catalog/sokoban/distances.hpp"

#include <algorithm>

namespace ramify::sokoban {

Stances::Stances(const Layout& layout, detail::Meter& meter)
    : squares_(layout.size()), sides_(meter, squares_ * squares_) {
  constexpr std::uint8_t walled_off = per_square - 1;
  std::ranges::fill(sides_, walled_off);
  std::vector<Square> waiting;
  for (Square box = 0; box < squares_; ++box) {
    if (!layout.floor[box]) continue;
    meter.poll();
    for (std::uint8_t side = 0; side < walled_off; ++side) {
      const auto enter = [&](Square square) {
        if (square == box || !layout.is_floor(square) || sides_[(square * squares_) + box] != walled_off) return;
        sides_[(square * squares_) + box] = side;
        waiting.push_back(square);
      };
      for (enter(box + layout.steps()[side]); !waiting.empty();) {
        const Square square = waiting.back();
        waiting.pop_back();
        for (const Step step : layout.steps()) enter(square + step);
      }
    }
  }
}

Distances::Distances(const Layout& layout, const Stances& stances, Way way, detail::Meter& meter)
    : destinations_(way == Way::push ? layout.targets : layout.boxes),
      table_(meter, Stances::per_square * layout.size() * destinations_.size()) {
  std::ranges::fill(table_, never);
  for (std::size_t column = 0; column < destinations_.size(); ++column) {
    meter.poll();
    fill_column(layout, stances, way, column);
  }
}

// Spreads out from the destination by the opposite of `way`.
void Distances::fill_column(const Layout& layout, const Stances& stances, Way way, std::size_t column) {
  std::vector<Stance> reached;
  const auto reach = [&](Stance stance, int distance) {
    Distance& known = table_[(stance * destinations_.size()) + column];
    if (known != never) return;
    known = static_cast<Distance>(distance);
    reached.push_back(stance);
  };
  for (std::size_t side = 0; side < Stances::per_square; ++side) {
    reach((Stances::per_square * destinations_[column]) + side, 0);
  }
  for (std::size_t done = 0; done < reached.size();) {
    const Stance stance = reached[done++];
    const Square box = Stances::box_of(stance);
    for (const Step side : layout.steps()) {
      const Square player = box + side;
      if (!layout.is_floor(player) || stances.of(box, player) != stance) continue;
      const Step step = way == Way::push ? side : -side;
      if (layout.is_floor(box + step) && layout.is_floor(player + step)) {
        reach(stances.of(box + step, player + step), from(stance)[column] + 1);
      }
    }
  }
}

std::vector<Square> Distances::live_squares() const {
  std::vector<Square> live;
  for (std::size_t at = 0; at < table_.size(); ++at) {
    if (table_[at] == never) continue;
    const Square square = Stances::box_of(at / destinations_.size());
    if (live.empty() || live.back() != square) live.push_back(square);
  }
  return live;
}

}  // namespace ramify::sokoban

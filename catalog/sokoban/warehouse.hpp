// What the walls decide: where the player can walk, which boxes are lost, and which pushes cannot wait.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <optional>
#include <vector>

#include "catalog/sokoban/distances.hpp"
#include "catalog/sokoban/squares.hpp"

namespace ramify::sokoban {

template <std::size_t N>
class Warehouse {
 public:
  using Set = Squares<N>;

  Warehouse(const Layout& layout, const Distances& distances)
      : steps(layout.steps()),
        destinations(set_of(distances.destinations())),
        live(set_of(distances.live_squares())),
        width_(layout.width) {
    for (Square square = 0; square < layout.size(); ++square) {
      if (layout.floor[square]) floor.flip(square);
    }
  }

  static Set set_of(const std::vector<Square>& squares) {
    Set set;
    for (const Square square : squares) set.flip(square);
    return set;
  }

  [[gnu::always_inline]] Set around(const Set& set) const {
    return (set << 1) | (set >> 1) | (set << width_) | (set >> width_);
  }

  /// `seed` must lie `within`.
  Set flood(Set seed, const Set& within) const {
    while (true) {
      seed = seed.run_right(within);
      const Set more = (around(seed) & within) - seed;
      if (more.empty()) return seed;
      seed = seed | more;
    }
  }

  Set reach(Square player, const Set& boxes) const { return flood(Set::only(player), floor - boxes); }

  /// Whether the last push froze a box off its target, or froze boxes that wall another off from all targets.
  bool is_deadlocked(const Set& boxes, Square pushed) const {
    const Set stuck = frozen(boxes);
    if (!stuck.has(pushed)) return false;
    return !(stuck - destinations).empty() || !(boxes - stuck - sources(destinations - stuck, floor - stuck)).empty();
  }

  /// The squares to push into: those of the most pressing corral if there is one, else all that are live.
  ///
  /// A corral is floor that the player cannot reach, fenced by walls and boxes. Say that it holds a target or
  /// its fence is not all on targets, so a fence box must move some time; and that every push which could be
  /// the first to move one goes inward and can be made now. Such a push hinders no push before it, so some
  /// solution with the fewest pushes starts with one. If there is none, the position is dead.
  Set worth_entering(const Set& boxes, const Set& reach) const {
    Set best = live - boxes;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (Set unseen = floor - boxes - reach; !unseen.empty();) {
      const Set corral = flood(Set::only(unseen.first()), unseen);
      unseen = unseen - corral;
      const std::optional<Set> entries = entries_of(corral, boxes, reach);
      if (!entries) continue;
      std::size_t count = 0;
      entries->for_each([&](Square /*entry*/) { ++count; });
      if (count < fewest) best = *entries;
      fewest = std::min(fewest, count);
    }
    return best;
  }

  std::array<Step, 4> steps;
  Set floor;
  Set destinations;
  Set live;  ///< The squares from which a box can reach a destination.

 private:
  /// The squares with `free` ones on both sides along an axis, one of them among `ends`.
  [[gnu::always_inline]] static Set sliding(const Set& free, const Set& ends, std::size_t axis) {
    return (free << axis) & (free >> axis) & ((ends << axis) | (ends >> axis));
  }

  /// The largest set of boxes none of which can move while the others stay.
  Set frozen(Set boxes) const {
    while (true) {
      const Set free = floor - boxes;
      const Set loose = boxes & (sliding(free, live, 1) | sliding(free, live, width_));
      if (loose.empty()) return boxes;
      boxes = boxes - loose;
    }
  }

  /// The squares from which a box might be pushed to one of `ends`, over `free` squares.
  Set sources(Set ends, const Set& free) const {
    for (Set before; !(ends - before).empty();) {
      before = ends;
      ends = ends | (free & sliding(free, ends, 1));
      ends = ends | (free & sliding(free, ends, width_));
    }
    return ends;
  }

  /// Where the first push of a fence box must go. Whatever keeps such a push from being made now joins the
  /// corral or its fence. None if a fence box can be pushed elsewhere, or need never move.
  std::optional<Set> entries_of(Set corral, const Set& boxes, const Set& reach) const {
    for (Set fence;;) {
      fence = fence | (around(corral) & boxes);
      Set entries;
      Set obstacles;
      for (const Step step : steps) {
        const Set ends = (fence & (floor - corral - fence).moved(step)).moved(step) & (live - fence);
        const Set now = ends & reach.moved(step).moved(step);
        if (!(now & reach).empty()) return std::nullopt;
        entries = entries | now;
        obstacles = obstacles | (now - corral) | (ends - now).moved(-step).moved(-step);
      }
      if (obstacles.empty()) {
        const bool finished = (fence - destinations).empty() && (corral & destinations).empty();
        return finished ? std::nullopt : std::optional(entries);
      }
      fence = fence | (obstacles & boxes);
      corral = flood(corral | (obstacles - boxes), floor - boxes);
    }
  }

  std::size_t width_;
};

}  // namespace ramify::sokoban

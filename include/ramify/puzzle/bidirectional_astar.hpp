// A* from both ends at once, for puzzles that have an estimate in each direction.
#pragma once

#include <algorithm>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/frontier.hpp>
#include <ramify/puzzle/route.hpp>
#include <span>
#include <vector>

namespace ramify::detail {

/// Which direction is the easy one cannot be told beforehand, so the one with fewer open positions moves.
/// A position that both have reached is a solution. Each direction proves its own lower bound, so either
/// may leave out moves, as long as it keeps one cheapest solution.
class BidirectionalAStar {
 public:
  /// `backward` undoes the moves of `forward`, with the same keys and symmetry, and estimates the way to the
  /// start. `goals` holds the canonical key of every goal.
  BidirectionalAStar(const Space& forward, const Space& backward, std::span<const Word> goals, Meter& meter, bool any)
      : any_(any),
        ahead_(forward, meter, any ? Guidance::greedy : Guidance::exact, forward.folded(forward.start())),
        behind_(backward, meter, any ? Guidance::greedy : Guidance::exact, goals) {}

  void run(Route& route) {
    note_meetings(ahead_, behind_);
    while (!ahead_.exhausted() && !behind_.exhausted()) {
      route.at_least = std::max(ahead_.at_least(), behind_.at_least());
      if (best_ && (any_ || best_->cost <= route.at_least)) break;
      const bool forward = ahead_.open_count() <= behind_.open_count();
      Frontier& mover = forward ? ahead_ : behind_;
      mover.step();
      note_meetings(mover, forward ? behind_ : ahead_);
    }
    if (!best_) {
      declare_exhausted(route, true);
      return;
    }
    route.path = ahead_.path_to(*ahead_.index().find(best_->position.data()));
    const std::vector<Key> rest = behind_.path_to(*behind_.index().find(best_->position.data()));
    route.path.insert(route.path.end(), rest.rbegin() + 1, rest.rend());
    route.status = Status::solved;
    route.optimal = !any_;
    route.at_least = std::min(route.at_least, best_->cost);
  }

 private:
  struct Meeting {
    Key position;
    Cost cost;
  };

  void note_meetings(const Frontier& mover, const Frontier& other) {
    for (const Id id : mover.improved()) other.index().prefetch(mover.index().key(id));
    for (const Id id : mover.improved()) {
      const std::optional<Id> twin = other.index().find(mover.index().key(id));
      if (!twin) continue;
      const Cost cost = add_cost(mover.cost(id), other.cost(*twin));
      if (!best_ || cost < best_->cost) best_ = {mover.index().copy(id), cost};
    }
  }

  bool any_;
  Frontier ahead_;
  Frontier behind_;
  std::optional<Meeting> best_;
};

}  // namespace ramify::detail

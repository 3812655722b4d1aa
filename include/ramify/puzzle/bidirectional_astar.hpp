// Searches forward from the start and backward from the goals until the two meet: blindly, or by A* on each side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <ramify/puzzle/frontier.hpp>
#include <ramify/puzzle/route.hpp>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Which direction is the easy one cannot be told beforehand, so the one with fewer open positions moves.
/// A position that both have reached is a solution. With estimates each direction proves its own lower bound, so
/// either may leave out moves, as long as it keeps one cheapest solution. Without, the two radii add up.
class BidirectionalAStar {
 public:
  /// `backward` undoes the moves of `forward`, with the same keys and symmetry, and estimates the way to the
  /// start. `goals` holds the canonical key of every goal.
  BidirectionalAStar(const Space& forward, const Space& backward, std::span<const Word> goals, Meter& meter,
                     Guidance guidance)
      : meter_(meter),
        guidance_(guidance),
        unit_cost_(forward.traits().unit_cost),
        ahead_(forward, meter, guidance, forward.folded(forward.start())),
        behind_(backward, meter, guidance, goals) {}
  BidirectionalAStar(const Space& forward, const Space& backward, std::span<const Word> goals, Meter& meter, bool any)
      : BidirectionalAStar(forward, backward, goals, meter, any ? Guidance::greedy : Guidance::exact) {}

  void run(Route& route) {
    const bool is_blind = guidance_ == Guidance::none;
    note_meetings(ahead_, behind_);
    for (bool forward = true; !ahead_.exhausted() && !behind_.exhausted();) {
      const Cost floor = is_blind ? sum_of_radii() : std::max(ahead_.at_least(), behind_.at_least());
      // A blind side finishes its layer: only that raises the floor.
      if (!is_blind || floor != route.at_least) forward = ahead_.open_count() <= behind_.open_count();
      route.at_least = floor;
      if (best_ && (guidance_ == Guidance::greedy || best_->cost <= floor)) break;
      if (is_blind && unit_cost_ && std::cmp_greater(floor, meter_.depth_limit())) throw Stopped(Limit::depth);
      Frontier& mover = forward ? ahead_ : behind_;
      mover.step();
      note_meetings(mover, forward ? behind_ : ahead_);
    }
    if (is_blind && ahead_.dropped_dead()) assume(route, "dead");
    if (!best_) {
      declare_exhausted(route, !is_blind || ahead_.dropped_dead());
      if (is_blind && !ahead_.exhausted()) {
        route.reason = "every position that can reach a goal was searched, and none is the start";
      }
      return;
    }
    route.path = ahead_.path_to(best_->ahead);
    const std::vector<Key> rest = behind_.path_to(best_->behind);
    route.path.insert(route.path.end(), rest.rbegin() + 1, rest.rend());
    route.status = Status::solved;
    route.optimal = guidance_ != Guidance::greedy;
    route.at_least = std::min(route.at_least, best_->cost);
  }

 private:
  struct Meeting {
    Id ahead;
    Id behind;
    Cost cost;
  };

  /// A cheaper solution would have a position that both sides have reached.
  Cost sum_of_radii() const {
    const auto radius = [](const Frontier& side) { return side.next().bound - side.next().estimate; };
    return add_cost(add_cost(radius(ahead_), radius(behind_)), unit_cost_ ? 1 : 0);
  }

  void note_meetings(const Frontier& mover, const Frontier& other) {
    for (const Id id : mover.improved()) other.index().prefetch(mover.index().key(id));
    for (const Id id : mover.improved()) {
      const std::optional<Id> twin = other.index().find(mover.index().key(id));
      if (!twin) continue;
      const Cost cost = add_cost(mover.cost(id), other.cost(*twin));
      if (!best_ || cost < best_->cost) best_ = &mover == &ahead_ ? Meeting{id, *twin, cost} : Meeting{*twin, id, cost};
    }
  }

  Meter& meter_;
  Guidance guidance_;
  bool unit_cost_;
  Frontier ahead_;
  Frontier behind_;
  std::optional<Meeting> best_;
};

/// A puzzle seen from its end.
struct Reversal {
  /// A position's children here are exactly its parents in the puzzle, at the same costs. Only `expand` is used.
  const Space& space;
  /// Every goal.
  std::vector<Key> goals;
};

/// The reverse moves under the puzzle's symmetry, with no goal and no hint.
class BackwardSpace final : public Space {
 public:
  BackwardSpace(const Space& forward, const Space& reverse)
      : Space({.words = forward.words()}, forward.start()), forward_(forward), reverse_(reverse) {}

  void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const override {
    const std::size_t first = sink.count;
    reverse_.expand(keys, count, Listing::declared, sink);
    if (how == Listing::folded) canonicalize(sink.keys + (first * words()), sink.count - first);
  }
  void evaluate(const Word* /*keys*/, std::size_t count, Questions /*asked*/, Facts* facts) const override {
    std::fill_n(facts, count, Facts{});
  }
  void canonicalize(Word* keys, std::size_t count) const override { forward_.canonicalize(keys, count); }

 private:
  const Space& forward_;
  const Space& reverse_;
};

inline void search_both_ways(const Space& space, const Reversal& reversal, Meter& meter, Route& route) {
  std::vector<Word> goals;
  for (const Key& goal : reversal.goals) {
    if (!space.facts(goal.data(), ask_ending).over) throw std::invalid_argument("a listed goal is not a goal");
    const Key folded = space.folded(goal);
    goals.insert(goals.end(), folded.begin(), folded.end());
  }
  const BackwardSpace backward(space, reversal.space);
  BidirectionalAStar(space, backward, goals, meter, Guidance::none).run(route);
  Children children(space);
  for (std::size_t step = 1; step < route.path.size(); ++step) {
    if (!follow(space, children, route.path[step - 1], route.path[step])) {
      throw std::invalid_argument("a reverse move is not the undoing of a move");
    }
  }
}

}  // namespace ramify::detail

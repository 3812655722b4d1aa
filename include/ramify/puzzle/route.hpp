// A puzzle search's answer, and what all the searches do to reach it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace ramify::detail {

/// Its `path` may hold any symmetric image of each position; `follow` finds the real moves.
using Route = Solution<Key>;

inline void assume_progress(Result& result, const Space& space) {
  if (!space.traits().progress_proved) assume(result, "progress");
}

inline void declare_exhausted(Result& route, bool dropped_dead) {
  route.status = Status::unsolvable;
  route.reason = dropped_dead ? "every position that can be reached is either dead or not a goal"
                              : "every position that can be reached was searched, and none is a goal";
}

/// Throws `Stopped` unless a path of so many moves fits beside what the search holds. The path outlives the search.
inline void need_room_for_path(Meter& meter, std::uint64_t moves, std::size_t words) {
  const std::size_t bytes = (moves + 1) * ((3 * sizeof(Key)) + (words * sizeof(Word)));
  meter.charge(bytes);
  meter.refund(bytes);
}

inline Cost add_cost(Cost total, Cost step) {
  if (step < 0) throw std::invalid_argument("a move costs less than 0");
  if (__builtin_add_overflow(total, step, &total)) throw std::overflow_error("the total cost overflows 64 bits");
  return total;
}

/// The first of the cheapest moves from `from` to an image of `to`, numbered in declared order.
/// Leaves the moves of `from` in `children`.
inline std::optional<std::size_t> follow(const Space& space, Children& children, const Key& from, const Key& to) {
  const Key wanted = space.folded(to);
  children.expand(from.data(), 1, Listing::declared);
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (best && children.edge(i).cost >= children.edge(*best).cost) continue;
    if (space.folded(children.copy(i)) == wanted) best = i;
  }
  return best;
}

/// Turns the route into real positions from the start and adds up its cost. Returns the moves' numbers.
/// Throws if the rules do not allow it, which only a false symmetry can cause.
inline std::vector<std::size_t> replay(const Space& space, Route& route) {
  Children children(space);
  std::vector<std::size_t> choices;
  route.cost = 0;
  route.path.front() = space.start();
  for (std::size_t step = 1; step < route.path.size(); ++step) {
    const auto choice = follow(space, children, route.path[step - 1], route.path[step]);
    if (!choice) throw std::invalid_argument("the symmetry is false: a folded solution cannot be played");
    route.path[step] = children.copy(*choice);
    route.cost = add_cost(route.cost, children.edge(*choice).cost);
    choices.push_back(*choice);
  }
  if (!space.facts(route.path.back().data(), ask_ending).over) {
    throw std::invalid_argument("the symmetry is false: a folded solution does not end on a goal");
  }
  return choices;
}

}  // namespace ramify::detail

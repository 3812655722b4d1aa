// Solves a puzzle that is a C++ struct.
#pragma once

#include <cstddef>
#include <ramify/model/model_space.hpp>
#include <ramify/plan/puzzle.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramify {

namespace detail {

/// A puzzle with `reverse_moves(state, emit)`, and either its one `goal()` or a range of all its `goals()`.
template <class P>
concept Reversible = requires(const P& puzzle) {
  puzzle.reverse_moves(puzzle.start(), AnyEmit<typename P::State>{});
} && (requires(const P& puzzle) { puzzle.goal(); } || requires(const P& puzzle) { puzzle.goals(); });

template <class P>
struct Reversed {
  using State = typename P::State;
  const P& puzzle;

  State start() const { return puzzle.start(); }
  bool is_goal(const State& /*state*/) const { return false; }
  void moves(const State& state, const auto& emit) const { puzzle.reverse_moves(state, emit); }
};

template <class P>
Route search_model(const P& puzzle, const Space& space, const Options& options, Meter& meter) {
  if constexpr (Reversible<P>) {
    const Reversed<P> backward{puzzle};
    const ModelSpace<Reversed<P>> backward_space(backward);
    Reversal reversal{backward_space, {}};
    if constexpr (requires { puzzle.goals(); }) {
      for (const typename P::State& goal : puzzle.goals()) reversal.goals.push_back(key_of<P>(goal));
    } else {
      reversal.goals.push_back(key_of<P>(puzzle.goal()));
    }
    Route route = search_puzzle(space, options, meter, &reversal);
    if (route.stats.algorithm == Algorithm::bidirectional) assume(route, "reverse_moves");
    return route;
  } else {
    return search_puzzle(space, options, meter);
  }
}

/// The route in the puzzle's own states and moves.
template <class P>
Solution<typename P::State> solution_of(const P& puzzle, const Space& space, Route route) {
  Solution<typename P::State> solution;
  if (route.status == Status::solved) {
    const std::vector<std::size_t> choices = replay(space, route);
    if (space.traits().unit_cost && std::cmp_not_equal(route.cost, choices.size())) {
      throw std::invalid_argument("unit_cost is false: a move of the solution has another cost");
    }
    for (const Key& key : route.path) solution.path.push_back(unpack<P>(key.data()));
    for (std::size_t step = 0; step < choices.size(); ++step) {
      solution.moves.push_back(nth_move(puzzle, solution.path[step], choices[step]));
    }
  }
  solution.cost = route.cost;
  solution.optimal = route.optimal;
  solution.at_least = route.optimal ? route.cost : route.at_least;
  static_cast<Result&>(solution) = std::move(static_cast<Result&>(route));
  return solution;
}

}  // namespace detail

/// The cheapest way from the start to a goal.
template <Puzzle P>
Solution<typename P::State> solve(const P& puzzle, const Options& options = {}) {
  const detail::ModelSpace<P> space(puzzle);
  detail::Meter meter(options.budget);
  return detail::solution_of(puzzle, space, detail::search_model(puzzle, space, options, meter));
}

}  // namespace ramify

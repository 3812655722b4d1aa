// Solves a puzzle that is a C++ struct.
#pragma once

#include <cstddef>
#include <ramify/model/model_space.hpp>
#include <ramify/puzzle/search.hpp>
#include <utility>
#include <vector>

namespace ramify {

/// The cheapest way from the start to a goal.
template <Puzzle P>
Solution<typename P::State> solve(const P& puzzle, const Options& options = {}) {
  const detail::ModelSpace<P> space(puzzle);
  detail::Meter meter(options.budget);
  detail::Route route = detail::search_puzzle(space, options, meter);
  Solution<typename P::State> solution;
  if (route.status == Status::solved) {
    const std::vector<std::size_t> choices = detail::replay(space, route);
    for (const detail::Key& key : route.path) solution.path.push_back(detail::unpack<P>(key.data()));
    for (std::size_t step = 0; step < choices.size(); ++step) {
      solution.moves.push_back(detail::nth_move(puzzle, solution.path[step], choices[step]));
    }
  }
  solution.cost = route.cost;
  solution.optimal = route.optimal;
  solution.at_least = route.optimal ? route.cost : route.at_least;
  static_cast<Result&>(solution) = std::move(static_cast<Result&>(route));
  return solution;
}

}  // namespace ramify

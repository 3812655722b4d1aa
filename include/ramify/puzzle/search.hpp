// Chooses a search for a puzzle, and runs it.
#pragma once

#include <ramify/puzzle/best_first.hpp>
#include <ramify/puzzle/bfs.hpp>
#include <ramify/puzzle/bidirectional.hpp>
#include <ramify/puzzle/dfs.hpp>
#include <ramify/puzzle/idastar.hpp>
#include <ramify/puzzle/layered.hpp>
#include <ramify/puzzle/route.hpp>
#include <stdexcept>
#include <string>

namespace ramify::detail {

struct Choice {
  Algorithm algorithm;
  const char* why;
};

inline Choice choose_for_puzzle(const Traits& traits, const Options& options, bool reversible = false) {
  if (options.algorithm != Algorithm::automatic) return {options.algorithm, ""};
  if (traits.equal_solutions) {
    return {Algorithm::dfs, "every move adds the same to progress and the goal fixes it, so any solution is shortest"};
  }
  if (options.any && (traits.has_progress || options.seen != Seen::automatic)) {
    return {Algorithm::dfs, "any solution will do"};
  }
  if (traits.has_estimate) return {Algorithm::astar, "the puzzle has an estimate"};
  if (reversible) return {Algorithm::bidirectional, "the goals are known and moves can be reversed"};
  if (traits.unit_cost) return {Algorithm::bfs, "every move costs the same"};
  return {Algorithm::dijkstra, "moves may differ in cost"};
}

inline void run_search(const Space& space, const Choice& choice, const Options& options, Meter& meter, Route& route,
                       const Reversal* reversal = nullptr) {
  route.stats.algorithm = choice.algorithm;
  route.stats.why = choice.why;
  if (space.traits().folds && choice.algorithm != Algorithm::dfs) assume(route, "symmetry");
  switch (choice.algorithm) {
    case Algorithm::dfs:
      DepthFirst(space, meter, options.seen).run(route);
      break;
    case Algorithm::bfs:
      breadth_first(space, meter, route);
      break;
    case Algorithm::layered:
      Layered(space, meter).run(route);
      break;
    case Algorithm::dijkstra:
    case Algorithm::astar:
      BestFirst(space, meter, choice.algorithm == Algorithm::astar, options.any).run(route);
      break;
    case Algorithm::idastar:
      iterative_deepening(space, meter, route);
      break;
    case Algorithm::bidirectional:
      if (reversal == nullptr) {
        throw std::invalid_argument("bidirectional needs moves that can be reversed and goals that can be listed");
      }
      Bidirectional(space, *reversal, meter).run(route);
      break;
    default:
      throw std::invalid_argument(std::string(name_of(choice.algorithm)) + " cannot solve this puzzle");
  }
}

/// The route's path is still to be replayed.
inline Route search_puzzle(const Space& space, const Options& options, Meter& meter,
                           const Reversal* reversal = nullptr) {
  Route route;
  run_metered(route, meter, [&] {
    const Choice choice = choose_for_puzzle(space.traits(), options, reversal != nullptr);
    try {
      run_search(space, choice, options, meter, route, reversal);
    } catch (const Stopped& stopped) {
      const bool can_forget = options.algorithm == Algorithm::automatic && space.traits().has_progress;
      if (stopped.limit() != Limit::memory || !can_forget) throw;
      route.path.clear();
      run_search(space, {Algorithm::layered, "the whole space did not fit in memory"}, options, meter, route);
    }
    if (route.status == Status::solved && route.path.size() - 1 > meter.depth_limit()) throw Stopped(Limit::depth);
  });
  if (route.status != Status::solved) {
    route.path.clear();
    route.optimal = false;
  }
  return route;
}

}  // namespace ramify::detail

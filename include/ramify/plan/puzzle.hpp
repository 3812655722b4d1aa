// Runs a puzzle's plan.
#pragma once

#include <cstdint>
#include <ramify/plan/choose.hpp>
#include <ramify/plan/runner.hpp>
#include <ramify/puzzle/best_first.hpp>
#include <ramify/puzzle/bfs.hpp>
#include <ramify/puzzle/bidirectional_astar.hpp>
#include <ramify/puzzle/dfs.hpp>
#include <ramify/puzzle/idastar.hpp>
#include <ramify/puzzle/layered.hpp>
#include <ramify/puzzle/route.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace ramify::detail {

/// Only `bidirectional` needs a reversal.
inline void run_search(const Space& space, Algorithm algorithm, const Options& options, Meter& meter, Route& route,
                       const Reversal* reversal = nullptr) {
  route.path.clear();
  if (space.traits().folds && algorithm != Algorithm::dfs) assume(route, "symmetry");
  switch (algorithm) {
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
      BestFirst(space, meter, algorithm == Algorithm::astar, options.any).run(route);
      break;
    case Algorithm::idastar:
      iterative_deepening(space, meter, route);
      break;
    case Algorithm::bidirectional:
      if (reversal == nullptr) {
        throw std::invalid_argument("bidirectional needs moves that can be reversed and goals that can be listed");
      }
      search_both_ways(space, *reversal, meter, route);
      break;
    default:
      throw std::invalid_argument(std::string(name_of(algorithm)) + " cannot solve this puzzle");
  }
}

/// The route's path is still to be replayed.
inline Route run_puzzle(Searches<Route> searches, Meter& meter) {
  Route route = Runner(std::move(searches), meter).run();
  if (route.status == Status::solved && route.path.size() - 1 > meter.depth_limit()) {
    route.status = Status::stopped;
    route.reason = Stopped(Limit::depth).what();
  }
  if (route.status != Status::solved) {
    route.path.clear();
    route.optimal = false;
  }
  return route;
}

inline Offer reverse_moves_offer(Offer::Fit fit = Offer::Fit::good, std::uint64_t after = 0) {
  return {Technique::reverse_moves, fit, "the goals are known and moves can be reversed", Algorithm::bidirectional,
          after};
}

/// For a space that offers no technique, or only its reverse moves.
inline Route search_puzzle(const Space& space, const Options& options, Meter& meter,
                           const Reversal* reversal = nullptr) {
  Offers offers;
  if (reversal != nullptr) {
    offers.push_back(reverse_moves_offer(space.traits().has_estimate ? Offer::Fit::unsure : Offer::Fit::good));
  }
  const auto choose = [&](std::uint64_t /*positions*/, const Route& /*so_far*/) {
    return plan(question_of(options), space.traits(), offers, meter.budget());
  };
  const auto plain = [&](const Stage& stage, Checkpoints& checkpoints, Route& route) {
    run_search(CheckedSpace(space, checkpoints), stage.algorithm, options, meter, route);
  };
  const auto attempt = [&](const Stage& stage, Route& route) {
    return search_within(stage.limit, space, meter, [&](const Space& limited) {
      run_search(limited, stage.algorithm, options, meter, route, reversal);
    });
  };
  return run_puzzle({choose, plain, attempt}, meter);
}

}  // namespace ramify::detail

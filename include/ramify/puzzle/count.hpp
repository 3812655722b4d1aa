// Counts positions by their distance from the start.
#pragma once

#include <ramify/model/model_space.hpp>
#include <ramify/model/results.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/puzzle/sweep.hpp>

namespace ramify {

namespace detail {

inline Census count_positions(const Space& space, Meter& meter) {
  Census census;
  census.stats.algorithm = space.traits().has_progress ? Algorithm::layered : Algorithm::bfs;
  if (space.traits().folds) assume(census, "symmetry");
  if (space.traits().has_progress) assume_progress(census, space);
  run_metered(census, meter, [&] {
    Sweep sweep(space, meter, 0);
    do {
      census.by_depth.push_back(sweep.weight());
      census.positions += sweep.weight();
    } while (sweep.depth() < meter.depth_limit() && sweep.advance());
    census.status = Status::solved;
  });
  return census;
}

}  // namespace detail

/// The positions in reach of the start, by distance. It goes on past a puzzle's goals.
template <class Model>
  requires Puzzle<Model> || Game<Model>
Census count(const Model& model, const Options& options = {}) {
  const detail::ModelSpace<Model> space(model, options.fold);
  detail::Meter meter(options.budget);
  return detail::count_positions(space, meter);
}

}  // namespace ramify

// Counts positions by their distance from the start.
#pragma once

#include <ramify/model/model_space.hpp>
#include <ramify/model/results.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/puzzle/sweep.hpp>

namespace ramify {

namespace detail {

/// A census that has counted nothing yet.
inline Counts blank_census(const Space& space) {
  Counts census;
  census.stats.algorithm = space.traits().has_progress ? Algorithm::layered : Algorithm::bfs;
  if (space.traits().folds) assume(census, "symmetry");
  if (space.traits().has_progress) assume_progress(census, space);
  return census;
}

/// Adds the sweep's layer and those after it, as far as the depth limit.
inline void count_layers(LayerSweep& sweep, const Meter& meter, Counts& census) {
  for (; sweep.size() > 0 && sweep.depth() <= meter.depth_limit(); sweep.advance()) {
    census.by_depth.push_back(sweep.weight());
    census.positions += sweep.weight();
    if (sweep.depth() == meter.depth_limit()) break;
  }
  census.status = Status::solved;
}

inline Counts count_positions(const Space& space, Meter& meter) {
  Counts census = blank_census(space);
  run_metered(census, meter, [&] {
    Sweep sweep(space, meter, 0);
    count_layers(sweep, meter, census);
  });
  return census;
}

}  // namespace detail

/// The positions in reach of the start, by distance. It goes on past a puzzle's goals.
template <class Model>
  requires Puzzle<Model> || Game<Model>
Counts count(const Model& model, const Options& options = {}) {
  const detail::ModelSpace<Model> space(model, options.fold);
  detail::Meter meter(options.budget);
  return detail::count_positions(space, meter);
}

}  // namespace ramify

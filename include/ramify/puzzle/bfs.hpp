// Breadth-first search: the fewest moves, on all threads.
#pragma once

#include <ramify/puzzle/route.hpp>
#include <ramify/puzzle/sweep.hpp>

namespace ramify::detail {

/// Ends a search with the path to the sweep's latest goal, or else with the proof that there is none.
inline void conclude_sweep(const Space& space, LayerSweep& sweep, Route& route) {
  if (sweep.dropped_dead()) assume(route, "dead");
  if (sweep.trusted_progress()) assume_progress(route, space);
  if (sweep.latest_goal() == nullptr) {
    declare_exhausted(route, sweep.dropped_dead());
    return;
  }
  route.path = sweep.trace_path();
  route.status = Status::solved;
}

/// The sweep must ask for endings, and its store must keep all layers.
inline void sweep_to_goal(const Space& space, Meter& meter, LayerSweep& sweep, Route& route) {
  for (; sweep.size() > 0; sweep.advance(LayerSweep::Until::goal)) {
    if (space.traits().unit_cost) route.at_least = static_cast<Cost>(sweep.depth());
    if (sweep.depth() > meter.depth_limit()) throw Stopped(Limit::depth);
    if (sweep.goal()) break;
    if (space.traits().unit_cost) ++route.at_least;
  }
  if (sweep.goal()) need_room_for_path(meter, sweep.depth(), space.words());
  conclude_sweep(space, sweep, route);
  route.optimal = route.status == Status::solved && space.traits().unit_cost;
}

inline void breadth_first(const Space& space, Meter& meter, Route& route) {
  Sweep sweep(space, meter, ask_ending | ask_dead, Keep::all_layers);
  sweep_to_goal(space, meter, sweep, route);
}

}  // namespace ramify::detail

// Dijkstra's algorithm, and A* when it is given an estimate.
#pragma once

#include <algorithm>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/frontier.hpp>
#include <ramify/puzzle/route.hpp>

namespace ramify::detail {

class BestFirst {
 public:
  /// With `any` and an estimate the search is greedy, and does not prove its answer cheapest.
  BestFirst(const Space& space, Meter& meter, bool use_estimate, bool any = false)
      : meter_(meter),
        guidance_(guidance_for(use_estimate && space.traits().has_estimate, any, meter)),
        front_(space, meter, guidance_, space.folded(space.start())) {}

  void run(Route& route) {
    if (guidance_ != Guidance::none) assume(route, "estimate");
    for (note_goals(); !is_settled(); note_goals()) {
      route.at_least = front_.at_least();
      const bool goal_within_depth = goal_ && front_.length(*goal_) <= meter_.depth_limit();
      if (!goal_within_depth && !front_.has_open_within_depth()) throw Stopped(Limit::depth);
      front_.step();
    }
    if (front_.dropped_dead()) assume(route, "dead");
    if (!goal_) {
      declare_exhausted(route, front_.dropped_dead());
      return;
    }
    route.path = front_.path_to(*goal_);
    route.status = Status::solved;
    route.optimal = guidance_ != Guidance::greedy;
    if (route.optimal) route.at_least = front_.cost(*goal_);
  }

 private:
  static Guidance guidance_for(bool estimates, bool any, const Meter& meter) {
    if (!estimates) return Guidance::none;
    // A greedy search could overshoot a depth limit that a cheapest solution keeps.
    return any && !meter.budget().depth ? Guidance::greedy : Guidance::exact;
  }

  Priority priority_of_goal(Id id) const { return {front_.cost(id), 0, front_.length(id)}; }

  void note_goals() {
    for (const Id id : front_.improved()) {
      if (front_.is_goal(id) && (!goal_ || priority_of_goal(id) < priority_of_goal(*goal_))) goal_ = id;
    }
  }

  bool is_settled() const {
    if (front_.exhausted()) return true;
    return goal_ && (guidance_ == Guidance::greedy || priority_of_goal(*goal_) <= front_.next());
  }

  Meter& meter_;
  Guidance guidance_;
  Frontier front_;
  std::optional<Id> goal_;  ///< The best so far.
};

}  // namespace ramify::detail

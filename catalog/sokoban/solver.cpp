#include "catalog/sokoban/solver.hpp"

#include <ramify/puzzle/best_first.hpp>
#include <ramify/puzzle/bidirectional_astar.hpp>
#include <utility>

#include "catalog/sokoban/model.hpp"

namespace ramify::sokoban {
namespace {

constexpr std::size_t most_words = 64;

std::size_t words_for(const Layout& layout) { return (layout.size() + player_bits + 63) / 64; }

/// Pushes are far fewer than moves, so any solution is sought among them.
Play play_for(Metric metric, const Options& options) {
  return metric == Metric::pushes || (options.any && !options.budget.depth) ? Play::pushes : Play::moves;
}

template <std::size_t N>
std::vector<Push> pushes_along(const Layout& layout, const std::vector<detail::Key>& path) {
  std::vector<Push> pushes;
  for (std::size_t at = 1; at < path.size(); ++at) {
    const Squares<N> before = detail::unpack<Model<N>>(path[at - 1].data()).boxes();
    const Squares<N> after = detail::unpack<Model<N>>(path[at].data()).boxes();
    const Square box = layout.origin[(before - after).first()];
    pushes.push_back({box, layout.origin[(after - before).first()] - box});
  }
  return pushes;
}

template <std::size_t N>
std::vector<Push> search(const Layout& layout, Metric metric, const Options& options, detail::Meter& meter,
                         detail::Route& route) {
  const Play play = play_for(metric, options);
  const bool both_ways = algorithm_for(metric, options) == Algorithm::bidirectional;
  const Stances stances(layout, meter);
  const Model<N> forward(layout, stances, play, meter);
  if (both_ways) {
    const Model<N> backward(layout, stances, Play::pulls, meter);
    detail::BidirectionalAStar(forward, backward, forward.goals(), meter, options.any).run(route);
  } else {
    detail::BestFirst(forward, meter, true, options.any).run(route);
  }
  if (route.status != Status::solved) return {};
  detail::replay(forward, route);
  if (std::cmp_greater(route.cost, meter.depth_limit())) throw detail::Stopped(detail::Limit::depth);
  return pushes_along<N>(layout, route.path);
}

auto* search_for(std::size_t words) {
  if (words == 1) return search<1>;
  if (words == 2) return search<2>;
  if (words == 3) return search<3>;
  if (words == 4) return search<4>;
  return words <= 10 ? search<10> : search<most_words>;
}

}  // namespace

bool fits(const Maze& maze) {
  const Layout layout(maze);
  return layout.width < 64 && words_for(layout) <= most_words;
}

Algorithm algorithm_for(Metric metric, const Options& options) {
  const bool both_ways =
      play_for(metric, options) == Play::pushes && !options.budget.depth && options.algorithm != Algorithm::astar;
  return both_ways ? Algorithm::bidirectional : Algorithm::astar;
}

Plan solve(const Maze& maze, Metric metric, const Options& options, detail::Meter& meter) {
  const Layout layout(maze);
  detail::Route route;
  Plan plan;
  detail::run_metered(route, meter,
                      [&] { plan.pushes = search_for(words_for(layout))(layout, metric, options, meter, route); });
  plan.optimal = route.optimal && route.status == Status::solved;
  plan.at_least = route.at_least;
  route.assumes.clear();  // The model's bounds are proved, not promised.
  static_cast<Result&>(plan) = std::move(static_cast<Result&>(route));
  return plan;
}

}  // namespace ramify::sokoban

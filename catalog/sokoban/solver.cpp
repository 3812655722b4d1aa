#include "catalog/sokoban/solver.hpp"

#include <ramify/puzzle/best_first.hpp>
#include <ramify/puzzle/bidirectional_astar.hpp>
#include <utility>

#include "catalog/sokoban/model.hpp"

namespace ramify::catalog::sokoban {
namespace {

constexpr std::size_t most_words = 64;

std::size_t words_for(const Layout& layout) { return (layout.size() + player_bits + 63) / 64; }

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
  const bool limited = meter.budget().depth.has_value();
  // Pushes are far fewer than moves, so any solution is sought among them.
  const Play play = metric == Metric::pushes || (options.any && !limited) ? Play::pushes : Play::moves;
  const bool both_ways = play == Play::pushes && !limited && options.algorithm != Algorithm::astar;
  route.stats.algorithm = both_ways ? Algorithm::bidirectional : Algorithm::astar;
  if (options.algorithm == Algorithm::automatic) {
    route.stats.why = both_ways ? "boxes can be pulled from the goal as well as pushed from the start"
                                : "matching boxes to targets bounds what is left";
  }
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

bool can_solve(const Maze& maze, Metric metric, Algorithm algorithm) {
  const Layout layout(maze);
  const bool runs = algorithm == Algorithm::automatic || algorithm == Algorithm::astar ||
                    (algorithm == Algorithm::bidirectional && metric == Metric::pushes);
  return runs && layout.width < 64 && words_for(layout) <= most_words;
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

}  // namespace ramify::catalog::sokoban

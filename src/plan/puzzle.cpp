#include "plan/puzzle.hpp"

#include <algorithm>
#include <ramify/plan/puzzle.hpp>
#include <utility>

#include "derive/beam.hpp"
#include "derive/reverse.hpp"
#include "derive/sums.hpp"
#include "plan/brief.hpp"
#include "plan/implied_progress.hpp"
#include "plan/patterns.hpp"

namespace ramify {
namespace {

/// Chooses a search by what can be derived from the rules. Each step returns whether it has settled the route.
class Planner {
 public:
  Planner(const Task& task, const detail::Space& space, Meter& meter)
      : task_(task), space_(space), meter_(meter), positions_(derive::positions_at_most(task.program->model())) {}

  detail::Route run() {
    bool settled = false;
    detail::run_metered(route_, meter_, [&] {
      settled = true;  // By a stop, if one comes.
      settled = derive_and_search();
    });
    return settled ? std::move(route_) : search(space_);
  }

 private:
  /// Analysis takes some milliseconds, which a space this small never repays.
  static constexpr double few_positions = 5000;
  /// Undoing more moves than this costs more than searching from both ends saves.
  static constexpr std::size_t most_undone = 2000;
  static constexpr std::size_t narrowest_beam = 256;
  static constexpr std::size_t widest_beam = std::size_t{1} << 18;
  static constexpr std::uint64_t first_depth_first = 200'000;
  static constexpr std::size_t longest_short_way = 200;

  bool asks(Algorithm algorithm) const { return task_.options.algorithm == algorithm; }
  bool is_free() const { return asks(Algorithm::automatic); }
  detail::Route search(const detail::Space& space) { return detail::search_puzzle(space, task_.options, meter_); }

  bool derive_and_search() {
    if (!asks(Algorithm::bidirectional)) {
      if (positions_ <= few_positions) return false;
      if (search_briefly(derive::has_arrangement(task_.program->model()) ? 100 : 1000)) return true;
    }
    if (search_with_implied_progress()) return true;
    const auto outline = derive::ground_task(*task_.program, derive::Goals::wanted, meter_);
    std::unique_ptr<derive::PermutationPuzzle> shuffle;
    if (outline) {
      shuffle = derive::as_slides(*outline, task_.start);
      if (!shuffle) shuffle = derive::as_turns(*outline, task_.start);
      if (refute(shuffle ? shuffle->unsolvability_proof() : std::nullopt)) return true;
      if (refute(derive::sum_unsolvability_proof(*outline, task_.start, meter_))) return true;
    }
    if (shuffle && (search_in_stages(*shuffle) || search_patterns(*outline, *shuffle))) return true;
    return search_beams() || search_for_short_way() || search_both_ways(outline ? &*outline : nullptr);
  }

  bool search_briefly(std::uint64_t positions) {
    auto route = try_briefly(space_, positions, [&](const detail::Space& brief) { return search(brief); });
    if (route) route_ = std::move(*route);
    return route.has_value();
  }

  /// Only where the hint makes any solution shortest. Those searches check it on every move that they rely on.
  bool search_with_implied_progress() {
    const std::optional<Task> hinted = is_free() ? with_implied_progress(task_) : std::nullopt;
    if (!hinted) return false;
    const auto space = hinted->space(meter_);
    if (!space->traits().equal_solutions) return false;
    try {
      detail::Route route = Planner(*hinted, *space, meter_).run();
      if (std::ranges::count(route.assumes, "progress") > 0) return false;
      route_ = std::move(route);
      return true;
    } catch (const detail::FalseProgress&) {
      return false;
    }
  }

  /// Where moves can be undone, depth first finds absurdly long ways, and those are not taken.
  bool search_for_short_way() {
    if (!is_free() || !task_.options.any || space_.traits().has_progress || space_.traits().has_estimate) return false;
    Options options = task_.options;
    options.algorithm = Algorithm::dfs;
    auto route = try_briefly(space_, first_depth_first,
                             [&](const detail::Space& brief) { return detail::search_puzzle(brief, options, meter_); });
    if (!route || route->status == Status::stopped || route->path.size() > longest_short_way) return false;
    route_ = std::move(*route);
    announce(Algorithm::dfs, "any solution will do");
    return true;
  }

  bool refute(const std::optional<std::string>& reason) {
    if (!reason) return false;
    route_.status = Status::unsolvable;
    route_.reason = *reason;
    announce(Algorithm::automatic, "the moves keep something that the goal would change");
    return true;
  }

  void announce(Algorithm algorithm, const char* why) {
    route_.stats.algorithm = algorithm;
    route_.stats.why = is_free() || algorithm == Algorithm::automatic ? why : "";
  }

  bool search_in_stages(const derive::PermutationPuzzle& shuffle) {
    if (!is_free() || !task_.options.any || meter_.budget().depth) return false;
    announce(Algorithm::astar, "any solution will do, so the pieces go home one at a time");
    const auto moves = shuffle.any_solution(meter_);
    if (!moves) return false;
    route_.path = shuffle.path(*moves);
    route_.status = Status::solved;
    return true;
  }

  bool search_patterns(const derive::GroundTask& outline, const derive::PermutationPuzzle& shuffle) {
    if (!is_free() && !asks(Algorithm::idastar)) return false;
    if (!shuffle.is_additive() && space_.traits().has_estimate) return false;
    // Patterns of pieces that others can stand in for say little, so they come second.
    if (is_free() && !shuffle.has_one_arrangement() && search_both_ways(&outline)) return true;
    announce(Algorithm::idastar, shuffle.is_additive() ? "each move shifts one piece, so pattern databases add up"
                                                       : "the moves permute pieces, which gives pattern databases");
    // IDA* cannot see that it has been everywhere, so it gives way once it has made more nodes than there are
    // positions.
    return search_with_patterns(shuffle, is_free() ? positions_ + 1e6 : 1e300, meter_, route_);
  }

  /// Ever wider beams take turns with ever longer depth-first searches: either may be far the quicker.
  bool search_beams() {
    const detail::Traits& traits = space_.traits();
    const bool any_will_do = traits.equal_solutions || (task_.options.any && traits.progress_proved);
    if (!is_free() || !any_will_do || meter_.budget().depth || !derive::has_sets(task_.program->model())) return false;
    derive::BeamResult beam{.path = {}, .wider_may_help = true};
    for (std::size_t width = narrowest_beam; width <= widest_beam && beam.wider_may_help; width *= 4) {
      const bool goes_deeper = width == narrowest_beam || beam.positions > first_depth_first;
      if (goes_deeper && search_briefly(std::max(first_depth_first, 2 * beam.positions))) return true;
      announce(Algorithm::layered, "depth first was slow, so only the most compact positions of each layer were kept");
      beam = derive::search_beam(task_.program->model(), space_, width, meter_);
      if (!beam.path) continue;
      for (std::size_t step = 0; !traits.progress_proved && step + 1 < beam.path->size(); ++step) {
        detail::check_progress(space_, (*beam.path)[step].data(), 1);
      }
      route_.path = std::move(*beam.path);
      route_.status = Status::solved;
      route_.optimal = traits.equal_solutions;
      return true;
    }
    return false;
  }

  /// Unless it was asked for, it gives way when memory runs out.
  bool search_both_ways(const derive::GroundTask* outline) {
    const detail::Traits& traits = space_.traits();
    const bool has_hints = traits.has_progress || traits.has_estimate || traits.has_dead;
    const bool suits = is_free() && !has_hints && outline != nullptr && outline->moves.size() <= most_undone;
    if ((!suits && !asks(Algorithm::bidirectional)) || std::exchange(tried_both_ways_, true)) return false;
    auto goals = outline != nullptr ? derive::goal_positions(*outline) : std::nullopt;
    const auto reverse = goals ? derive::reverse_space(*outline, task_.start) : nullptr;
    if (!reverse) return false;
    const detail::Reversal reversal{*reverse, std::move(*goals)};
    detail::Route route = detail::search_puzzle(space_, task_.options, meter_, &reversal);
    if (suits && detail::ran_out_of_memory(route)) return false;
    route_ = std::move(route);
    return true;
  }

  const Task& task_;
  const detail::Space& space_;
  Meter& meter_;
  double positions_;
  detail::Route route_;
  bool tried_both_ways_ = false;
};

}  // namespace

PuzzleAnswer answer_of(const detail::Space& space, detail::Route route) {
  if (route.status == Status::solved) detail::replay(space, route);
  return {static_cast<const Result&>(route), std::move(route.path), route.optimal, route.at_least};
}

PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) {
  const auto space = task.space(meter);
  return answer_of(*space, Planner(task, *space, meter).run());
}

}  // namespace ramify

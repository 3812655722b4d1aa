#include "analysis/solutions.hpp"

#include <algorithm>
#include <limits>
#include <ramify/puzzle/count.hpp>
#include <stdexcept>
#include <utility>

#include "analysis/survey.hpp"
#include "ground/twins.hpp"

namespace ramify::analysis {
namespace {

using detail::Limit;
using detail::Stopped;

/// Beyond so many positions, a solver that needed no sweep is likely to be quicker than one.
constexpr std::size_t worth_listing = 200'000;

/// Whether the solver gets from `position` to a goal within so many moves, in what is left of the budget.
bool is_within(Task task, const Key& position, std::uint64_t moves, const Solver& solver, Meter& meter) {
  if (moves == 0) return task.program->is_goal(position);
  meter.poll();
  Budget& budget = task.options.budget = meter.budget();
  budget.memory = std::max<std::size_t>(1, meter.free_bytes());
  budget.depth = moves;
  if (budget.time) *budget.time -= std::chrono::duration<double>(meter.seconds());
  task.start = position;
  Meter own(budget);
  const PuzzleAnswer answer = solver(task, own);
  meter.tally(own.positions());
  if (answer.status == Status::stopped && answer.reason != Stopped(Limit::depth).what()) {
    meter.poll();
    throw Stopped(answer.reason == Stopped(Limit::time).what() ? Limit::time : Limit::memory);
  }
  if (answer.status != Status::solved) return false;
  if (answer.path.size() > moves + 1 && !answer.optimal) throw Stopped(Limit::depth);
  return answer.path.size() <= moves + 1;
}

/// The positions on the cheapest solutions. `is_left(key, cost)` tells whether one that a move from such a position
/// leads to can be solved for what is left.
Solvable walk_solutions(const Space& space, Cost cheapest, Meter& meter,
                        const std::function<bool(const Key&, Cost)>& is_left) {
  Solvable found(meter);
  detail::KeyIndex taken(meter, space.words());
  const auto take = [&](const Key& key, Cost left) {
    taken.insert(key.data());
    found.keys.append(key.data(), key.size());
    found.costs.push_back(left);
  };
  take(space.folded(space.start()), cheapest);
  detail::Children children(space);
  for (std::size_t at = 0; at < found.costs.size(); ++at, meter.poll()) {
    if (space.facts(taken.key(at), detail::ask_ending).over) continue;
    children.expand(taken.key(at), 1, detail::Listing::folded);
    for (std::size_t i = 0; i < children.size(); ++i) {
      const Cost left = found.costs[at] - children.edge(i).cost;
      if (left >= 0 && !taken.find(children.key(i)) && is_left(children.copy(i), left)) take(children.copy(i), left);
    }
  }
  return found;
}

/// Solves each child of a position on a shortest solution. One that fails once fails later too, with fewer moves left.
Solvable ask_solver(const Task& task, const Space& space, Cost shortest, const Solver& solver, Meter& meter) {
  meter.set_activity("solving each move");
  detail::KeyIndex asked(meter, space.words());
  return walk_solutions(space, shortest, meter, [&](const Key& key, Cost left) {
    meter.set_depth(static_cast<std::uint64_t>(shortest - left));
    return asked.insert(key.data()).second && is_within(task, key, static_cast<std::uint64_t>(left), solver, meter);
  });
}

}  // namespace

Solutions::Solutions(const Task& task, const PuzzleAnswer& first, const Solver& solver, Meter& meter)
    : task_(task),
      meter_(meter),
      space_(task.space(meter)),
      census_(detail::blank_census(*space_)),
      distances_(find_distances(first, solver)) {
  if (distances_.cost(id_of(task.start)) != cost_of(moves_along(*task.program, first.path))) {
    throw std::invalid_argument("a hint is false: two searches differ on the cheapest solution; try --no-hints");
  }
  if (!space_->traits().folds || !rules::moves_may_coincide(*task.program)) {
    count_ = count_shortest(*space_, distances_, meter);
    return;
  }
  const auto real = task.space(meter, backend::Folding::none);
  const Solvable on_solutions =
      walk_solutions(*real, distances_.cost(id_of(task.start)), meter,
                     [this](const Key& key, Cost left) { return distances_.cost(id_of(key)) == left; });
  count_ = count_shortest(*real, Distances(*real, on_solutions, meter), meter);
}

/// Where every move costs 1, a shortest solution takes a layer a move, and no deeper layer is needed.
Distances Solutions::find_distances(const PuzzleAnswer& first, const Solver& solver) {
  const Space& space = *space_;
  if (!space.traits().unit_cost) return Distances::of(space, Layers(space, meter_, census_), meter_);
  Extent extent{.drops_dead = space.traits().has_dead, .depth = first.path.size() - 1};
  if (!space.traits().has_progress && first.stats.algorithm != Algorithm::bfs) extent.positions = worth_listing;
  if (const Layers layers(space, meter_, census_, extent); layers.size() > extent.depth) {
    return {space, solve_by_layers(space, layers, meter_), meter_};
  }
  return {space, ask_solver(task_, space, static_cast<Cost>(extent.depth), solver, meter_), meter_};
}

Id Solutions::id_of(const Key& position) const { return distances_.index().find(space_->folded(position).data()); }

/// The first is last. They are made by the reference interpreter, so each solution is held to the rules.
Play Solutions::best_moves(const Key& position, std::uint64_t moves_left) const {
  const Cost before = distances_.cost(id_of(position));
  Play moves = task_.program->moves(position);
  std::erase_if(moves, [&](const rules::LegalMove& move) {
    const Id next = id_of(move.next);
    return !Distances::is_best(before, move.cost, distances_.cost(next)) || distances_.fewest_moves(next) >= moves_left;
  });
  std::ranges::reverse(moves);
  return moves;
}

/// Returns whether `take` wants more.
bool Solutions::list_within(std::uint64_t most_moves, const std::function<bool(const Play&)>& take) const {
  Play play;
  std::vector<Play> untried;  // For each position of the play.
  for (;; meter_.poll()) {
    const Key& position = play.empty() ? task_.start : play.back().next;
    const bool is_goal = task_.program->is_goal(position);
    if (is_goal && !take(play)) return false;
    untried.push_back(is_goal ? Play() : best_moves(position, most_moves - play.size()));
    while (untried.back().empty()) {
      if (play.empty()) return true;
      untried.pop_back();
      play.pop_back();
    }
    play.push_back(std::move(untried.back().back()));
    untried.back().pop_back();
  }
}

void Solutions::list(const std::function<bool(const Play&)>& take) const {
  meter_.set_activity("listing solutions");
  if (count_) {
    list_within(std::numeric_limits<std::uint64_t>::max(), take);
    return;
  }
  std::uint64_t moves = distances_.fewest_moves(id_of(task_.start));
  while (list_within(moves, [&](const Play& play) { return play.size() < moves || take(play); })) ++moves;
}

}  // namespace ramify::analysis

#include "plan/puzzle.hpp"

#include <cstdint>
#include <ramify/plan/puzzle.hpp>
#include <utility>

#include "plan/techniques.hpp"

namespace ramify {
namespace {

using detail::Route;
using detail::Stage;

bool is_worth_analysing(const Task& task) {
  return task.options.algorithm == Algorithm::bidirectional || !derive::is_small(task.program->model());
}

/// Every plain search of a puzzle's rules in memory starts here.
void search_plainly(const Task& task, const detail::Space& space, const Stage& stage, detail::Checkpoints& checkpoints,
                    Meter& meter, Route& route) {
  backend::search_compactly(space, route.path, [&](const detail::Space& compact) {
    detail::run_search(detail::CheckedSpace(compact, checkpoints), stage.algorithm, task.options, meter, route);
  });
}

}  // namespace

detail::Offers puzzle_offers(const Task& task, const detail::Space& space, Meter& meter) {
  using detail::Technique;
  if (is_worth_analysing(task)) return Techniques(task, space, meter).offers(detail::unlimited, 0);
  detail::Offers offers;
  for (const Technique technique : {Technique::invariants, Technique::pattern_databases, Technique::reverse_moves}) {
    offers.push_back({technique, detail::Offer::Fit::none, "the space is too small to repay any analysis"});
  }
  return offers;
}

Route find_route(const Task& task, const detail::Space& space, Meter& meter) {
  Techniques techniques(task, space, meter);
  const bool analyses = is_worth_analysing(task);
  const auto choose = [&](std::uint64_t positions, const Route& so_far) {
    // This search cannot start without the analysis.
    if (task.options.algorithm == Algorithm::bidirectional) positions = detail::unlimited;
    const detail::Offers offers = analyses ? techniques.offers(positions, so_far.at_least) : detail::Offers();
    return detail::plan(detail::question_of(task.options), space.traits(), offers, meter.budget());
  };
  const auto plain = [&](const Stage& stage, detail::Checkpoints& checkpoints, Route& route) {
    search_plainly(task, space, stage, checkpoints, meter, route);
  };
  const auto attempt = [&](const Stage& stage, Route& route) { return techniques.attempt(stage, route); };
  return detail::run_puzzle({choose, plain, attempt}, meter);
}

PuzzleAnswer answer_of(const detail::Space& space, Route route) {
  if (route.status == Status::solved) detail::replay(space, route);
  return {static_cast<const Result&>(route), std::move(route.path), route.optimal, route.at_least};
}

PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) {
  const auto space = task.space(meter);
  return answer_of(*space, find_route(task, *space, meter));
}

}  // namespace ramify

#include "plan/reductions.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <string>

#include "derive/like_pieces.hpp"
#include "derive/reverse.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

using detail::Technique;

constexpr std::array reducers{Technique::automorphisms, Technique::matching, Technique::stubborn_sets,
                              Technique::abstractions};
constexpr std::uint64_t first_trial = 1U << 13;
/// In steps of the VM. A search that takes fewer is over before a trial would be.
constexpr std::uint64_t least_work = 60'000'000;
constexpr std::uint64_t first_abstraction = 1U << 17;
/// The levels of a pack wait this long once one has gained nothing. `--explain` takes it for the search's size.
constexpr std::uint64_t long_search = 1U << 21;

}  // namespace

/// It may take about a sixth of the time so far. A circuit that does not explode is seldom larger than the work of a
/// hundred positions on the VM, and that much is lent.
void Reductions::find_circuit(std::uint64_t positions) {
  constexpr std::uint64_t bytes_a_step = 48;
  const std::uint64_t most_steps = std::min<std::uint64_t>(16'000'000, meter_.budget().memory / bytes_a_step);
  if (circuit_ || circuit_steps_ == most_steps) return;
  const rules::Model& model = task_.program->model();
  const std::uint64_t earned = positions / 16 * (1 + (per_position_ / 150));
  const std::uint64_t steps = std::min(std::max({earned, 100 * per_position_, std::uint64_t{200'000}}), most_steps);
  if (steps < std::min(3 * circuit_steps_, most_steps)) return;
  std::uint64_t spent = 0;
  // A hint may fold a position into one that play cannot reach.
  circuit_ = rules::find_circuit(model, space_.traits().folds ? nullptr : &task_.start, {steps, &meter_, &spent});
  circuit_steps_ = spent > steps ? steps : most_steps;  // More steps help only if they ran out.
  if (!circuit_) return;
  matching_ = derive::match_like_pieces(model, *circuit_, task_.start);
  Task plain = task_;
  const bool has_hints = space_.traits().has_dead || space_.traits().has_estimate;
  derive::Symmetries symmetries = derive::find_symmetries(model, *circuit_, has_hints);
  plain.hints = has_hints && !symmetries.generators.empty();
  if (has_hints && !plain.hints) symmetries = derive::find_symmetries(model, *circuit_, false);
  if (orbits_.emplace(std::move(symmetries), model.words).is_trivial()) orbits_.reset();
  if (orbits_) unfolded_ = plain.space(meter_, backend::Folding::none);
}

/// It takes a tenth of the work so far until it has proved its worth, and then as much again.
std::shared_ptr<const derive::Heuristic> Reductions::abstract(std::uint64_t positions,
                                                              const derive::Simplified& simplified) {
  const std::uint64_t earned = positions / (taken_.abstractions != nullptr ? 48 : 1024);
  const std::size_t size = std::min<std::size_t>(std::max<std::uint64_t>(earned, 1100), meter_.free_bytes() / 2048);
  if (positions < first_abstraction || size < 2 * abstraction_size_) return nullptr;
  if (space_.traits().folds && !simplified.dropped.empty()) return nullptr;  // Folding may change what no move does.
  abstraction_size_ = size;
  std::shared_ptr<const derive::Heuristic> best;
  Cost highest = 0;
  for (const derive::Pieces pieces : {derive::Pieces::vars, derive::Pieces::values}) {
    if (taken_.abstractions != nullptr && pieces != pieces_) continue;
    std::shared_ptr<const derive::Heuristic> made =
        derive::abstract(simplified.task, task_.start, pieces, size, simplified.factor, meter_);
    detail::Facts facts{};
    if (made) made->raise(task_.start.data(), 1, &facts);
    if (!facts.dead && facts.estimate <= highest) continue;
    highest = facts.estimate;
    best = std::move(made);
    pieces_ = pieces;
  }
  return best;
}

/// Reverse moves lead where play cannot, and only codes in reach have images.
bool Reductions::can_meet(const derive::Orbits& orbits) const {
  const auto is_whole = [](const rules::GroundVariable& in_reach, const rules::GroundVariable& var) {
    return in_reach.codes.count() == 1 || in_reach.codes == var.codes;
  };
  return orbits.is_canonical() && std::ranges::equal(circuit_.value().circuit.vars(), ground_.task->vars, is_whole);
}

const derive::StubbornSets* Reductions::find_stubborn_sets(std::uint64_t positions) {
  const derive::GroundTask* const task = ground_.task;
  const bool may =
      task != nullptr && derive::StubbornSets::suits(*task) && positions >= 2 * task->moves.size() * task->moves.size();
  if (may && !stubborn_sets_) stubborn_sets_.emplace(*task);
  return may ? &*stubborn_sets_ : nullptr;
}

Reduction Reductions::with(Technique technique, std::uint64_t positions) {
  Reduction next = taken_;
  if (technique == Technique::automorphisms && orbits_) next.orbits = &*orbits_;
  if (technique == Technique::matching) next.matching = matching_.get();
  if (technique == Technique::stubborn_sets && next.stubborn_sets == nullptr)
    next.stubborn_sets = find_stubborn_sets(positions);
  if (technique == Technique::abstractions && ground_.simplified != nullptr) {
    if (auto larger = abstract(positions, *ground_.simplified)) next.abstractions = std::move(larger);
  }
  if (technique == Technique::reverse_moves && ground_.reverse != nullptr && taken_.changes_space())
    return {.orbits = next.orbits != nullptr && can_meet(*next.orbits) ? next.orbits : nullptr,
            .reverse = ground_.reverse};
  if (next.reverse != nullptr &&
      (next.guides() || next.stubborn_sets != nullptr || (next.orbits != nullptr && !can_meet(*next.orbits))))
    next.reverse = nullptr;
  return next;
}

Algorithm Reductions::algorithm_of(const Reduction& reduction) const {
  const detail::Traits& traits = inner_space(reduction).traits();
  if (reduction.reverse != nullptr) return Algorithm::bidirectional;
  if (reduction.guides() || traits.has_estimate) return Algorithm::astar;
  return traits.unit_cost ? Algorithm::bfs : Algorithm::dijkstra;
}

double Reductions::price_of(const Reduction& reduction) const {
  return (algorithm_of(reduction) == Algorithm::bfs ? 1 : 3) + (reduction.orbits != nullptr ? 0.25 : 0) +
         (reduction.stubborn_sets != nullptr ? 3 : 0) + (reduction.matching != nullptr ? 2 : 0) +
         (reduction.abstractions != nullptr ? 2 : 0);
}

void Reductions::run(const Reduction& reduction, const Options& options, Meter& meter, const ReducedSpace::Watch& watch,
                     detail::Route& route) const {
  const ReducedSpace space(inner_space(reduction), reduction, watch);
  if (reduction.reverse == nullptr) {
    detail::run_search(space, algorithm_of(reduction), options, meter, route);
    return;
  }
  const ReducedSpace backward(*reduction.reverse, {}, watch);
  const detail::Reversal reversal{backward, derive::goal_positions(*ground_.task)};
  detail::run_search(space, Algorithm::bidirectional, options, meter, route, &reversal);
}

std::vector<Reductions::Bound> Reductions::trial(const Reduction& reduction, std::uint64_t children) const {
  struct Spent : std::exception {};
  Meter meter({.threads = 1, .memory = std::max<std::size_t>(1, meter_.free_bytes() / 2)});
  detail::Route route;
  std::vector<Bound> bounds{{}};
  std::uint64_t made = 0;
  const auto watch = [&](std::size_t more) {
    meter_.poll();
    if (route.at_least > bounds.back().at_least) bounds.push_back({route.at_least, made});
    made += more + 1;
    if (made > children) throw Spent();
  };
  try {
    run(reduction, {}, meter, watch, route);
    bounds.push_back({detail::unreachable, made});
  } catch (const Spent&) {
    return bounds;
  } catch (const rules::PositionError&) {
    return {{}};
  } catch (const detail::Stopped& stopped) {
    if (stopped.limit() != detail::Limit::memory) throw;
  }
  return bounds;
}

bool Reductions::beats(const Reduction& next, const Bound& rival, std::uint64_t children) const {
  const double share = 0.8 * price_of(taken_) / price_of(next);
  const auto shared = [&](std::uint64_t count) {
    return static_cast<std::uint64_t>(share * static_cast<double>(count));
  };
  return std::ranges::any_of(trial(next, shared(children)), [&](const Bound& bound) {
    const bool is_sooner = rival.children > children / 64 && bound.children < shared(rival.children);
    return bound.at_least > rival.at_least || (bound.at_least == rival.at_least && is_sooner);
  });
}

bool Reductions::hold_trials(std::uint64_t positions) {
  // The plain search may run on compact keys and native code, and a trial on the VM.
  const bool is_plain = taken_ == Reduction{};
  const std::uint64_t children = std::clamp<std::uint64_t>(positions / 16, 8192, is_plain ? 1U << 17 : 1U << 24);
  bool has_won = false;
  std::optional<Bound> rival;
  for (const Technique technique : {reducers[0], reducers[1], reducers[2], reducers[3], Technique::reverse_moves}) {
    const Reduction next = positions < next_trial_[technique] ? taken_ : with(technique, positions);
    if (next == taken_) continue;
    if (!rival) rival = trial(taken_, children).back();
    if (beats(next, *rival, children)) {
      taken_ = next;
      has_won = true;
      rival.reset();
    } else if (is_plain || (technique != Technique::reverse_moves && technique != Technique::abstractions)) {
      next_trial_[technique] = 16 * positions;
    }
  }
  return has_won;
}

bool Reductions::improve(std::uint64_t positions, const Ground& ground) {
  if (positions < (has_credit_ ? first_trial : long_search)) return false;
  if (per_position_ == 0) per_position_ = backend::steps_to_expand(space_) + 1;
  if (positions < first_abstraction && positions * per_position_ < least_work) return false;
  ground_ = ground;
  const bool is_last = positions == detail::unlimited;
  find_circuit(is_last ? 256 * long_search : positions);
  const bool was_plain = taken_ == Reduction{};
  const bool has_won = hold_trials(is_last ? long_search : positions);
  if (was_plain && has_won) taken_after_ = is_last ? first_trial : positions;
  if (was_plain && !has_won && positions >= 4 * first_trial && positions < long_search)
    rules::note_wasted(rules::Analysis::reduction, task_.program->model());
  return has_won;
}

detail::Offer Reductions::offer(Technique technique) const {
  const auto decide = [&](bool has_won, bool applies, const std::string& reason, const char* objection) {
    if (has_won) return detail::Offer{technique, detail::Offer::Fit::good, reason, algorithm_of(taken_), taken_after_};
    return detail::Offer{technique, detail::Offer::Fit::none,
                         applies ? reason + ", but a trial showed no gain" : objection};
  };
  const char* const too_many = "the rules have too many cases to analyse";
  if (technique == Technique::automorphisms) {
    return decide(taken_.orbits != nullptr, orbits_.has_value(),
                  orbits_ ? orbits_->describe(task_.program->model()) : "",
                  circuit_ ? "no exchange of variables or values keeps the moves and the goal" : too_many);
  }
  if (technique == Technique::matching) {
    return decide(taken_.matching != nullptr, matching_ != nullptr,
                  "like pieces move one at a time, and each goal cell needs its own",
                  circuit_ ? "the goal fills no cells from a set of pieces that move one at a time" : too_many);
  }
  if (technique == Technique::stubborn_sets) {
    return decide(taken_.stubborn_sets != nullptr, stubborn_sets_.has_value(),
                  "moves that commute can be tried in one order", too_many);
  }
  return decide(taken_.abstractions != nullptr, pieces_.has_value(),
                "a few pieces at a time can be solved whole, which gives pattern databases",
                ground_.task != nullptr ? "a few pieces by themselves tell nothing of the distance" : too_many);
}

void Reductions::add_offers(detail::Offers& offers, const char* objection) const {
  for (const Technique technique : reducers)
    offers.push_back(objection == nullptr ? offer(technique)
                                          : detail::Offer{technique, detail::Offer::Fit::none, objection});
}

bool Reductions::is_taken(Technique technique) const { return offer(technique).fit == detail::Offer::Fit::good; }

void Reductions::search_once(const ReducedSpace::Watch& watch, detail::Route& route) const {
  const Reduction reduction = taken_;
  std::vector<std::string> reasons;
  for (const Technique technique : reducers) {
    if (is_taken(technique)) reasons.push_back(offer(technique).reason);
  }
  if (reduction.reverse != nullptr) reasons.push_back(detail::reverse_moves_offer().reason);
  route = {};
  route.stats.algorithm = algorithm_of(reduction);
  route.stats.why = join(reasons, ", and ");
  // The searches take all that a space tells them for hints.
  const auto drop_what_is_proved = [&] {
    const detail::Traits& traits = inner_space(reduction).traits();
    std::erase_if(route.assumes, [&](const std::string& hint) {
      return (hint == "symmetry" && !traits.folds) || (hint == "estimate" && !traits.has_estimate) ||
             (hint == "dead" && !traits.has_dead);
    });
  };
  try {
    run(reduction, task_.options, meter_, watch, route);
  } catch (const detail::Stopped&) {
    drop_what_is_proved();
    throw;
  }
  drop_what_is_proved();
  if (reduction.orbits != nullptr && route.status == Status::solved)
    route.path = reduction.orbits->unfold(*unfolded_, route.path);
}

bool Reductions::search(Technique stage, const Ground& ground, const Analyse& analyse, detail::Route& route) {
  struct Interrupted : std::exception {};
  // They all run as one, under the name of the first.
  const auto first = std::ranges::find_if(reducers, [&](Technique technique) { return is_taken(technique); });
  if (stage != Technique::reverse_moves && (first == reducers.end() || *first != stage)) return false;
  if (stage == Technique::reverse_moves) taken_ = {.reverse = ground.reverse};
  ground_ = ground;
  std::uint64_t work = std::max(first_trial, taken_after_);
  for (bool goes_on = true; goes_on;) {
    // A best-first search counts only the positions that it expands.
    const std::uint64_t scale = algorithm_of(taken_) == Algorithm::bfs ? 1 : 16;
    detail::Checkpoints checkpoints(meter_, 4 * work / scale, [&](std::uint64_t positions) {
      work = positions * scale;
      const std::optional<Ground> found = analyse(work);
      goes_on = found.has_value();
      if (!found || improve(work, *found)) throw Interrupted();
      return 4 * positions;
    });
    try {
      search_once([&](std::size_t /*children*/) { checkpoints.pass(); }, route);
      return true;
    } catch (const Interrupted&) {
      continue;
    } catch (const rules::PositionError&) {
      if (taken_.orbits == nullptr) throw;
      return false;  // Play may never come to this image.
    }
  }
  return false;
}

}  // namespace ramify

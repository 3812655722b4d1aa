#include "plan/techniques.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "derive/beam.hpp"
#include "derive/reverse.hpp"
#include "derive/sums.hpp"
#include "plan/implied_progress.hpp"
#include "plan/puzzle.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

using detail::Offer;
using detail::Technique;

/// The plain search's positions before those techniques that need no grounding.
constexpr std::uint64_t first_look = 512;
constexpr std::uint64_t first_beam = 200'000;
/// Undoing more moves than this costs more than searching from both ends saves.
constexpr std::size_t most_undone = 2000;
/// Where moves can be undone, depth first finds absurdly long ways, and those are not taken.
constexpr std::size_t longest_probe = 200;

Offer offer_if(bool suits, Offer offer, const char* objection) {
  return suits ? std::move(offer) : Offer{offer.technique, Offer::Fit::none, objection};
}

}  // namespace

Techniques::Techniques(const Task& task, const detail::Space& space, Meter& meter)
    : task_(task),
      space_(space),
      meter_(meter),
      grounding_(task, derive::Goals::wanted, space.traits().has_progress, meter),
      filling_(task, space, meter),
      reductions_(task, space, meter) {}

void Techniques::analyse(std::uint64_t positions) {
  if (positions >= first_look && !std::exchange(looked_for_progress_, true)) find_implied_progress();
  if (task_.options.algorithm == Algorithm::automatic && !meter_.budget().depth) filling_.advance(positions);
  const bool is_new = grounding_.advance(positions);
  const derive::GroundTask* const ground = grounding_.found();
  if (ground == nullptr) return;
  if (is_new) {
    find_shape(*ground);
    find_reversal(*ground);
  }
  const std::uint64_t steps_for_sums = ground->moves.size() * ground->vars.size();
  if (!refutation_ && grounding_.affords(positions, steps_for_sums) && !std::exchange(looked_for_sums_, true)) {
    refutation_ = derive::sum_unsolvability_proof(*ground, task_.start, meter_);
  }
  if (is_new && !refutation_ && !shape_ && !linear_ && !reverse_) grounding_.note_useless();
}

void Techniques::find_implied_progress() {
  if (task_.options.algorithm != Algorithm::automatic) return;
  with_progress_ = with_implied_progress(task_);
  if (with_progress_ && !with_progress_->space(meter_)->traits().equal_solutions) with_progress_.reset();
}

void Techniques::find_shape(const derive::GroundTask& ground) {
  const derive::GroundTask& simple = simplified_.emplace(derive::simplify(ground, task_.start)).task;
  linear_ = derive::LinearPuzzle::of(simple, task_.start, meter_);
  shape_ = derive::as_slides(simple, task_.start);
  if (!shape_) shape_ = derive::as_turns(simple, task_.start);
  if (!shape_) return;
  refutation_ = shape_->unsolvability_proof();
  if (!refutation_) patterns_ = pattern_search(*shape_, meter_);
}

void Techniques::find_reversal(const derive::GroundTask& ground) {
  const bool is_asked_for = task_.options.algorithm == Algorithm::bidirectional;
  if (!is_asked_for && (space_.traits().equal_solutions || ground.moves.size() > most_undone)) return;
  goals_ = derive::count_goals(ground);
  if (goals_) reverse_ = derive::reverse_space(ground, task_.start);
}

/// A* with less than half the truth for its estimate does no better than meeting in the middle.
bool Techniques::is_well_guided(Cost at_least, double rival) const {
  if (!space_.traits().has_estimate || task_.options.algorithm != Algorithm::automatic) return false;
  const Cost estimate = space_.facts(task_.start.data(), detail::ask_estimate).estimate;
  return estimate > 1 && (task_.options.any || (estimate > at_least / 2 && static_cast<double>(estimate) >= rival));
}

Offer Techniques::derived_offer(Technique technique, Algorithm algorithm, bool suits, std::string reason,
                                const char* objection) const {
  if (grounding_.found() == nullptr) return {technique, Offer::Fit::none, grounding_.failure()};
  return offer_if(suits, {technique, Offer::Fit::good, std::move(reason), algorithm, grounding_.after()}, objection);
}

const char* Techniques::objection_to_implied_progress() const {
  if (!task_.hints) return "--no-hints leaves it out";
  if (task_.options.algorithm != Algorithm::automatic) return "an algorithm was asked for";
  if (task_.program->model().hints.progress) return "the rules state their progress";
  return "no number that the goal fixes changes alike with every move";
}

const char* Techniques::objection_to_reductions() const {
  const detail::Traits& traits = space_.traits();
  if (task_.options.algorithm != Algorithm::automatic) return "an algorithm was asked for";
  if (traits.equal_solutions || with_progress_ || (task_.options.any && traits.has_progress))
    return "depth-first search needs only one solution";
  const bool has_patterns = patterns_ && (shape_->has_distinct_pieces() || !reverse_);
  const bool is_linear = commuting_offer().fit == Offer::Fit::good;
  return refutation_ || has_patterns || is_linear || filling_.found() != nullptr ? "another technique answers"
                                                                                 : nullptr;
}

Reductions::Ground Techniques::ground() const {
  return {grounding_.found(), simplified_ ? &*simplified_ : nullptr, reverse_.get()};
}

Offer Techniques::simplification_offer() const {
  std::vector<std::string> gains;
  if (simplified_ && (shape_ || linear_)) {
    if (!simplified_->dropped.empty()) gains.push_back(join(simplified_->dropped, ", ") + " cannot matter");
    if (simplified_->factor > 1) gains.push_back(fmt::format("every cost is a multiple of {}", simplified_->factor));
  }
  return derived_offer(Technique::simplification, Algorithm::automatic, !gains.empty(), join(gains, ", and "),
                       shape_ || linear_ ? "every variable matters, and the costs have no common factor"
                                         : "it shows no sliding, turning or linear puzzle");
}

/// Where the solutions outnumber the positions, a search of those is the smaller.
Offer Techniques::commuting_offer() const {
  const double most = std::clamp(derive::positions_at_most(task_.program->model()), 0x1p16, 0x1p32);
  return derived_offer(Technique::commuting_moves, Algorithm::automatic, linear_ && linear_->solutions() <= most,
                       "the moves only add modulo a number, so they commute and form a linear system",
                       linear_ ? "the linear system has too many solutions to compare"
                               : "the moves do not only add to elements modulo their ranges");
}

Offer Techniques::patterns_offer(Cost at_least) const {
  const bool adds = shape_ && shape_->is_additive();
  const char* objection = "the moves neither slide pieces into one blank nor only turn them, at one cost, to one goal";
  if (shape_) objection = refutation_ ? "there is no solution" : "the pieces are too many, or no table fits in memory";
  Offer offer = derived_offer(Technique::pattern_databases, Algorithm::idastar, patterns_ != nullptr,
                              adds ? "each move shifts one piece, so pattern databases add up"
                                   : "the moves permute pieces, which gives pattern databases",
                              objection);
  if (!patterns_ || adds || !simplified_) return offer;
  // About the depth at which the sequences of moves fill a modest table.
  const double branching = std::max(2.0, static_cast<double>(simplified_->task.moves.size()));
  const double bound = static_cast<double>(simplified_->factor) * std::log(1e6) / std::log(branching);
  if (is_well_guided(at_least, bound)) offer.fit = Offer::Fit::unsure;
  return offer;
}

/// A backward step tries every operator, so the more they are, the longer the plain search is given.
Offer Techniques::reverse_offer(std::uint64_t positions, Cost at_least) const {
  const derive::GroundTask* const ground = grounding_.found();
  const char* objection = goals_ ? "a move forgets too much to be undone" : "the goals are too many to list";
  if (ground != nullptr && ground->moves.size() > most_undone) objection = "the moves are too many to undo quickly";
  if (space_.traits().equal_solutions) objection = "depth-first search needs only one solution";
  Offer offer = derived_offer(Technique::reverse_moves, Algorithm::bidirectional, reverse_ != nullptr,
                              detail::reverse_moves_offer().reason, objection);
  if (!reverse_ || ground == nullptr || !goals_) return offer;
  offer.after = std::max<std::uint64_t>(offer.after, (ground->moves.size() * ground->moves.size()) + (8 * *goals_));
  // If the positions within d moves grow as d to the power k, meeting in the middle saves a factor of 2^(k - 1).
  const bool grows_slowly = space_.traits().unit_cost && !space_.traits().has_estimate &&
                            static_cast<double>(positions) < std::pow(static_cast<double>(at_least), 2.5);
  const bool ends_soon = static_cast<double>(offer.after) > derive::positions_at_most(task_.program->model()) / 2;
  if (grows_slowly || ends_soon) offer.after = detail::unlimited;
  if (is_well_guided(at_least, 0)) offer.fit = Offer::Fit::unsure;
  return offer;
}

detail::Offers Techniques::offers(std::uint64_t positions, Cost at_least) {
  analyse(positions);
  const rules::Model& model = task_.program->model();
  const auto good = Offer::Fit::good;
  detail::Offers offers{
      derived_offer(Technique::invariants, Algorithm::automatic, refutation_.has_value(),
                    "the moves keep something that the goal would change",
                    "no parity or sum parts the start from the goal"),
      filling_.offer(),
      offer_if(with_progress_.has_value(),
               {Technique::implied_progress, good,
                "every move changes alike a number that the goal fixes, so any solution is shortest", Algorithm::dfs,
                first_look},
               objection_to_implied_progress()),
      simplification_offer(),
      commuting_offer(),
      derived_offer(Technique::piece_by_piece, Algorithm::astar, shape_ && shape_->is_additive(),
                    "any solution will do, so the pieces go home one at a time", "it is no sliding puzzle"),
      patterns_offer(at_least),
      offer_if(
          derive::has_sets(model),
          {Technique::beams, good, "depth first was slow, so only the most compact positions of each layer were kept",
           Algorithm::layered, first_beam},
          "a position has no set of cells"),
      {Technique::depth_first_probe, good, "any solution will do", Algorithm::dfs, 2 * first_look},
  };
  if (objection_to_reductions() == nullptr) reductions_.improve(positions, ground());
  reductions_.add_offers(offers, objection_to_reductions());
  offers.push_back(reverse_offer(positions, at_least));
  // Patterns of pieces that others can stand in for say little, so they come second.
  if (patterns_ && reverse_ && !shape_->has_distinct_pieces() && task_.options.algorithm == Algorithm::automatic) {
    const auto patterns = std::ranges::find(offers, Technique::pattern_databases, &Offer::technique);
    offers.back().after = patterns->after;
    std::rotate(patterns, offers.end() - 1, offers.end());
  }
  return offers;
}

bool Techniques::attempt(const detail::Stage& stage, detail::Route& route) {
  if (stage.technique == Technique::invariants) {
    route.status = Status::unsolvable;
    route.reason = refutation_.value_or("");
    return true;
  }
  if (stage.technique == Technique::implied_progress) return search_with_implied_progress(route);
  if (stage.technique == Technique::commuting_moves) return solve_linear(route);
  if (stage.technique == Technique::piece_by_piece) return search_piece_by_piece(route);
  if (stage.technique == Technique::pattern_databases) return search_patterns(stage.limit, route);
  if (stage.technique == Technique::beams) return search_beam(stage.limit, route);
  if (stage.technique == Technique::backtracking) return filling_.solve(route);
  const bool stays_plain = stage.technique == Technique::reverse_moves && objection_to_reductions() != nullptr;
  if (stage.limit != detail::unlimited || stays_plain) return search_within(stage, route);
  return search_reduced(stage.technique.value(), route);
}

bool Techniques::search_reduced(Technique stage, detail::Route& route) {
  const auto go_on = [&](std::uint64_t positions) {
    analyse(positions);
    return objection_to_reductions() == nullptr ? std::optional(ground()) : std::nullopt;
  };
  return reductions_.search(stage, ground(), go_on, route);
}

/// The hint is a guess. Where it makes any solution shortest, the searches check it on every move that they rely on.
bool Techniques::search_with_implied_progress(detail::Route& route) {
  if (!with_progress_) return false;
  try {
    detail::Route found = find_route(*with_progress_, *with_progress_->space(meter_), meter_);
    if (std::ranges::count(found.assumes, "progress") > 0) return false;
    route = std::move(found);
    return true;
  } catch (const detail::FalseProgress&) {
    return false;
  }
}

bool Techniques::solve_linear(detail::Route& route) {
  if (!linear_ || !simplified_) return false;
  if (linear_->solutions() == 0) {
    route.status = Status::unsolvable;
    route.reason = "no sum of the moves leads from the start to a goal";
    return true;
  }
  route.path = simplified_->lift(space_, linear_->cheapest(meter_));
  route.status = Status::solved;
  route.optimal = true;
  return true;
}

bool Techniques::search_piece_by_piece(detail::Route& route) {
  const auto moves = shape_->any_solution(meter_);
  if (!moves || !simplified_) return false;
  route.path = simplified_->lift(space_, shape_->path(*moves));
  route.status = Status::solved;
  return true;
}

bool Techniques::search_patterns(std::uint64_t limit, detail::Route& route) {
  if (!simplified_) return false;
  // More nodes than there are positions are better spent by a search that remembers them.
  const double positions = derive::positions_at_most(task_.program->model());
  const double most = task_.options.algorithm == Algorithm::automatic ? positions + 1e6 : 1e300;
  if (!patterns_->run(limit == detail::unlimited ? 1e300 : static_cast<double>(limit), most, simplified_->factor,
                      route)) {
    return false;
  }
  route.path = simplified_->lift(space_, std::move(route.path));
  return true;
}

bool Techniques::search_beam(std::uint64_t width, detail::Route& route) {
  if (!wider_beam_may_help_) return false;
  derive::BeamResult beam = derive::search_beam(task_.program->model(), space_, width, meter_);
  wider_beam_may_help_ = beam.wider_may_help;
  if (!beam.path) return false;
  for (std::size_t step = 0; !space_.traits().progress_proved && step + 1 < beam.path->size(); ++step) {
    detail::check_progress(space_, (*beam.path)[step].data(), 1);
  }
  route.path = std::move(*beam.path);
  route.status = Status::solved;
  route.optimal = space_.traits().equal_solutions;
  return true;
}

bool Techniques::search_within(const detail::Stage& stage, detail::Route& route) {
  std::optional<detail::Reversal> reversal;
  if (stage.technique == Technique::reverse_moves) {
    reversal.emplace(detail::Reversal{*reverse_, derive::goal_positions(*grounding_.found())});
  }
  try {
    const bool ended = detail::search_within(stage.limit, space_, meter_, [&](const detail::Space& limited) {
      detail::run_search(limited, stage.algorithm, task_.options, meter_, route, reversal ? &*reversal : nullptr);
    });
    return ended && (stage.algorithm != Algorithm::dfs || route.path.size() <= longest_probe);
  } catch (const detail::Stopped& stopped) {
    if (stage.algorithm != Algorithm::dfs || stopped.limit() != detail::Limit::depth) throw;
  }
  return false;
}

}  // namespace ramify

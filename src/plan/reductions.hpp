// Decides which of symmetry, stubborn sets and derived heuristics a search is to use. Each can cost more than it saves,
// so it is taken only when, in a short trial, it proves the same lower bound with less work than the search in hand.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ramify/plan/puzzle.hpp>

#include "derive/abstractions.hpp"
#include "derive/simplify.hpp"
#include "ground/circuit_task.hpp"
#include "plan/reduced_space.hpp"
#include "plan/task.hpp"

namespace ramify {

class Reductions {
 public:
  /// What grounding has found. Each is null until then, and must then outlive the searches.
  struct Ground {
    const derive::GroundTask* task = nullptr;
    const derive::Simplified* simplified = nullptr;
    const detail::Space* reverse = nullptr;
  };
  /// Analyses as much as so many positions pay for. None if it has found a better search.
  using Analyse = std::function<std::optional<Ground>(std::uint64_t)>;

  /// The arguments must outlive it.
  Reductions(const Task& task, const detail::Space& space, Meter& meter)
      : task_(task),
        space_(space),
        meter_(meter),
        has_credit_(!rules::was_wasted(rules::Analysis::reduction, task.program->model())) {}

  /// Makes the trials that so many positions pay for. True if one has won.
  bool improve(std::uint64_t positions, const Ground& ground);
  /// With `objection` in place of the reasons, if there is one.
  void add_offers(detail::Offers& offers, const char* objection) const;
  /// Searches with what has been taken, or from both ends, and starts again whenever a trial wins. Returns whether it
  /// has settled the route.
  bool search(detail::Technique stage, const Ground& ground, const Analyse& analyse, detail::Route& route);

 private:
  /// How far a search has come.
  struct Bound {
    Cost at_least = 0;
    std::uint64_t children = 0;  ///< That it made before it proved that.
  };

  void find_circuit(std::uint64_t positions);
  std::shared_ptr<const derive::Heuristic> abstract(std::uint64_t positions, const derive::Simplified& simplified);
  const derive::StubbornSets* find_stubborn_sets(std::uint64_t positions);
  /// The reduction in hand with one more technique, if that applies.
  Reduction with(detail::Technique technique, std::uint64_t positions);
  bool can_meet(const derive::Orbits& orbits) const;

  const detail::Space& inner_space(const Reduction& reduction) const {
    return reduction.orbits != nullptr ? *unfolded_ : space_;
  }
  Algorithm algorithm_of(const Reduction& reduction) const;
  /// Of a child, against one of breadth-first search.
  double price_of(const Reduction& reduction) const;
  void run(const Reduction& reduction, const Options& options, Meter& meter, const ReducedSpace::Watch& watch,
           detail::Route& route) const;
  /// The bounds that it proves with so many children, in order.
  std::vector<Bound> trial(const Reduction& reduction, std::uint64_t children) const;
  bool beats(const Reduction& next, const Bound& rival, std::uint64_t children) const;
  bool hold_trials(std::uint64_t positions);
  detail::Offer offer(detail::Technique technique) const;
  bool is_taken(detail::Technique technique) const;
  void search_once(const ReducedSpace::Watch& watch, detail::Route& route) const;

  const Task& task_;
  const detail::Space& space_;
  Meter& meter_;
  bool has_credit_;
  Ground ground_;
  Reduction taken_;
  std::uint64_t taken_after_ = 0;
  std::uint64_t per_position_ = 0;   ///< Steps of the VM.
  std::uint64_t circuit_steps_ = 0;  ///< Of the last try.
  std::optional<rules::CircuitTask> circuit_;
  std::optional<derive::Orbits> orbits_;
  std::unique_ptr<detail::Space> unfolded_;
  std::unique_ptr<derive::Heuristic> matching_;
  std::optional<derive::StubbornSets> stubborn_sets_;
  std::optional<derive::Pieces> pieces_;
  std::size_t abstraction_size_ = 0;
  std::map<detail::Technique, std::uint64_t> next_trial_;  ///< In positions, for those that lost.
};

}  // namespace ramify

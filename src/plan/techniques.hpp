// What a puzzle's rules offer the chooser, and the searches behind those offers.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <ramify/plan/puzzle.hpp>
#include <string>

#include "derive/linear.hpp"
#include "derive/simplify.hpp"
#include "plan/filling.hpp"
#include "plan/grounding.hpp"
#include "plan/patterns.hpp"
#include "plan/reductions.hpp"

namespace ramify {

class Techniques {
 public:
  /// The arguments must outlive it.
  Techniques(const Task& task, const detail::Space& space, Meter& meter);

  /// After as much analysis as these positions of the plain search pay for, which has proved the bound `at_least`.
  detail::Offers offers(std::uint64_t positions, Cost at_least);
  /// Whether the stage has settled the route. Its technique must have been offered.
  bool attempt(const detail::Stage& stage, detail::Route& route);

 private:
  void analyse(std::uint64_t positions);
  void find_shape(const derive::GroundTask& ground);
  void find_reversal(const derive::GroundTask& ground);
  void find_implied_progress();
  /// Whether the rules' own estimate is likely to beat blind search from both ends, or tables with this bound.
  bool is_well_guided(Cost at_least, double rival) const;

  const char* objection_to_implied_progress() const;
  /// Null if there is none.
  const char* objection_to_reductions() const;
  Reductions::Ground ground() const;
  detail::Offer simplification_offer() const;
  detail::Offer commuting_offer() const;
  detail::Offer patterns_offer(Cost at_least) const;
  detail::Offer reverse_offer(std::uint64_t positions, Cost at_least) const;
  detail::Offer derived_offer(detail::Technique technique, Algorithm algorithm, bool suits, std::string reason,
                              const char* objection) const;

  bool search_with_implied_progress(detail::Route& route);
  bool solve_linear(detail::Route& route);
  bool search_piece_by_piece(detail::Route& route);
  bool search_patterns(std::uint64_t limit, detail::Route& route);
  bool search_beam(std::uint64_t width, detail::Route& route);
  bool search_reduced(detail::Technique stage, detail::Route& route);
  bool search_within(const detail::Stage& stage, detail::Route& route);

  const Task& task_;
  const detail::Space& space_;
  Meter& meter_;
  Grounding grounding_;
  Filling filling_;
  std::optional<Task> with_progress_;
  bool looked_for_progress_ = false;
  bool looked_for_sums_ = false;
  std::optional<std::string> refutation_;
  std::optional<derive::Simplified> simplified_;
  std::optional<derive::LinearPuzzle> linear_;
  std::unique_ptr<derive::PermutationPuzzle> shape_;
  std::unique_ptr<PatternSearch> patterns_;
  std::unique_ptr<detail::Space> reverse_;
  std::optional<std::size_t> goals_;  ///< How many.
  bool wider_beam_may_help_ = true;
  Reductions reductions_;
};

}  // namespace ramify

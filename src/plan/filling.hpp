// Finds the exact cover in a puzzle whose moves only fill things in, once the plain search has paid for that.
#pragma once

#include <cstdint>
#include <optional>
#include <ramify/plan/plan.hpp>
#include <ramify/puzzle/route.hpp>

#include "derive/cover_search.hpp"
#include "plan/task.hpp"

namespace ramify {

/// Whether all moves cost the same and, in some seeded plays, each changes more of the start and undoes nothing.
bool seems_to_fill(const rules::Model& model, const detail::Space& space);

/// The positions along a play, the start first.
std::vector<Key> path_of(const detail::Space& space, const derive::Choices& choices);

class Filling {
 public:
  static constexpr std::uint64_t first_look = 512;

  /// The arguments must outlive it.
  Filling(const Task& task, const detail::Space& space, Meter& meter)
      : task_(task),
        space_(space),
        meter_(meter),
        has_credit_(!rules::was_wasted(rules::Analysis::filling, task.program->model())) {}

  /// Tries again if these positions of the plain search pay for more than the last try had.
  void advance(std::uint64_t positions);
  /// Null until it succeeds.
  const derive::CoverSearch* found() const { return found_ ? &*found_ : nullptr; }
  detail::Offer offer() const;
  /// Whether it has settled the route.
  bool solve(detail::Route& route) const;

 private:
  const Task& task_;
  const detail::Space& space_;
  Meter& meter_;
  bool has_credit_;
  std::uint64_t tried_ = 0;
  const char* objection_ = "the moves do not only fill things in, at one cost";
  std::optional<derive::CoverSearch> found_;
};

}  // namespace ramify

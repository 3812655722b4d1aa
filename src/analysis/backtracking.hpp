// Counts and lists a puzzle's shortest solutions by backtracking, which stores no positions. It suits puzzles whose
// moves only fill things in, and gives way where so many ways lead to the same positions that merging those would win.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "plan/filling.hpp"

namespace ramify::analysis {

using derive::Choices;

struct SolutionTree {
  std::uint64_t solutions = 0;
  Choices first;  ///< One of the shortest.
  bool dropped_dead = false;
};

/// It walks the rules' own moves, until they prove to be an exact cover.
class Backtracking {
 public:
  /// The arguments must outlive it.
  Backtracking(const Task& task, Meter& meter)
      : model_(task.program->model()),
        meter_(meter),
        space_(task.space(meter, backend::Folding::none)),
        filling_(task, *space_, meter) {}

  /// None if backtracking does not suit the puzzle. It may stop once it has `enough`.
  std::optional<SolutionTree> count(std::uint64_t enough);
  std::string reason() const;
  /// In declared order, for as long as `take` returns true.
  void list(const SolutionTree& tree, const std::function<bool(const Choices&)>& take) const;

 private:
  const rules::Model& model_;
  Meter& meter_;
  std::unique_ptr<detail::Space> space_;
  Filling filling_;
};

}  // namespace ramify::analysis

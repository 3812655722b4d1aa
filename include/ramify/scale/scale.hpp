// `count` and `solve` past memory and past one machine. Link `ramify::scale`; see docs/scale.md.
#pragma once

#include <cstddef>
#include <ramify/model/model_space.hpp>
#include <ramify/plan/solve_puzzle.hpp>
#include <ramify/scale/job.hpp>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

namespace ramify::scale {

/// Where a search keeps its layers and checkpoints. The same call goes on from them.
struct Work {
  std::string folder;  ///< Empty: in memory, which under mpirun is that of all the ranks.
  /// Change it whenever the rules or their parameters change. A folder is refused to a model with another name,
  /// type or start, or whose moves differ on a sample of positions; a sample may miss a change.
  std::string name{};  // NOLINT(readability-redundant-member-init): lets callers omit it unwarned
};

}  // namespace ramify::scale

namespace ramify::detail {

template <class Model>
Job job_for(const Space& space, const scale::Work& work) {
  const std::string type = typeid(Model).name();
  return {work.folder, work.name.empty() ? type : work.name, sample_rules(space) + type + '\n' + work.name};
}

}  // namespace ramify::detail

namespace ramify::scale {

/// As `ramify::count`. Under mpirun every rank must call it, and the budget is for each rank.
/// Throws `std::invalid_argument` if the folder is refused, and `std::runtime_error` if the disk fails.
template <class Model>
  requires Puzzle<Model> || Game<Model>
Measured<Counts> count(const Model& model, const Work& work, const Options& options = {}) {
  const detail::ModelSpace<Model> space(model, options.fold);
  detail::Meter meter(detail::share_of_node(options.budget));
  return detail::count_at_scale(space, meter, detail::job_for<Model>(space, work));
}

/// As `ramify::solve`, by a breadth-first or layered search.
template <Puzzle P>
Measured<Solution<typename P::State>> solve(const P& puzzle, const Work& work, const Options& options = {}) {
  const detail::ModelSpace<P> space(puzzle);
  detail::Meter meter(detail::share_of_node(options.budget));
  const Measured<detail::Route> route = detail::solve_at_scale(space, options, meter, detail::job_for<P>(space, work));
  return {detail::solution_of(puzzle, space, route), route.usage};
}

}  // namespace ramify::scale

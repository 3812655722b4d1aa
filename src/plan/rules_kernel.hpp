// Alpha-beta's inner loop for a rules file.
#pragma once

#include <memory>
#include <ramify/game/search_runner.hpp>

#include "plan/task.hpp"
#include "rules/model/model.hpp"

namespace ramify {

/// Of the `score` statements, if there are any.
detail::Points declared_points(const rules::Model& model);
void add_points(detail::Points& points, const rules::Variable& variable, std::size_t element, Score weight);

/// What has been derived for alpha-beta.
struct Guidance {
  std::shared_ptr<rules::Model> model;  ///< The task's, with the hints that are to be used.
  detail::Points points;
  detail::MoveOrder order;
};

/// It starts on the interpreter, and goes on in native code once the work has proved large.
/// The task and the meter must outlive it.
detail::AlphaBetaKernel rules_kernel(const Task& task, Meter& meter, const Guidance* guidance = nullptr);

}  // namespace ramify

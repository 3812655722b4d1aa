// Counts the positions of a rules file.
#pragma once

#include <memory>
#include <ramify/plan/plan.hpp>

#include "plan/task.hpp"

namespace ramify {

/// Up to symmetry if `task.options.fold`. Otherwise true counts, which symmetry still speeds up.
Counts count_positions(const Task& task, Meter& meter);

/// The space that a count sweeps.
std::unique_ptr<detail::Space> counting_space(const Task& task, Meter& meter);
/// All that the rules offer a count of that space.
detail::Offers count_offers(const Task& task, const detail::Space& space, Meter& meter);

}  // namespace ramify

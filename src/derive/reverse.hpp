// The puzzle seen from its end, for bidirectional search.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "derive/ground_task.hpp"

namespace ramify::derive {

/// A space in which a position's children are its parents. The task must outlive it.
/// Null if a move forgets so much that its parents are too many to list.
std::unique_ptr<detail::Space> reverse_space(const GroundTask& task, const Key& start);

/// A bound on the number of goal positions. None if they are too many to list.
std::optional<std::size_t> count_goals(const GroundTask& task);
/// Every goal position. They must not be too many.
std::vector<Key> goal_positions(const GroundTask& task);

}  // namespace ramify::derive

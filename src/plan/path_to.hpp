// Finds the moves that lead to a fault.
#pragma once

#include <optional>
#include <vector>

#include "plan/task.hpp"

namespace ramify {

/// Some way from the start to the position or one of its images, to show how a fault arises.
/// None if a few seconds do not find one.
std::optional<std::vector<Key>> path_to(const Task& task, const Key& position);

}  // namespace ramify

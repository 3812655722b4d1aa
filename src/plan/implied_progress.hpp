// Supplies the `progress` hint that a puzzle's author left out, such as the number of pegs.
#pragma once

#include <optional>

#include "plan/task.hpp"

namespace ramify {

/// The task with a hint that every move of one play bears out. It is a guess, and keeps the task's keys.
std::optional<Task> with_implied_progress(const Task& task);

}  // namespace ramify

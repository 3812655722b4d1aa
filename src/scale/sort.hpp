// Sorts records in memory.
#pragma once

#include <cstddef>
#include <functional>

#include "scale/order.hpp"

namespace ramify::detail {

/// Sorts the records, keeps those that a set would, and returns how many those are.
/// `spare` has room for as many, and is left holding copies of some. `poll` may throw to stop it.
std::size_t sort_distinct(const Layout& layout, Word* records, Word* spare, std::size_t count,
                          const std::function<void()>& poll);

}  // namespace ramify::detail

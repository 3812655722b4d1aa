// Binary search over numbers, for what is not an array.
#pragma once

#include <cstddef>

namespace ramify {

/// The first number below `count` that fails the test, which all smaller ones pass. `count` if none does.
template <class Test>
std::size_t first_failing(std::size_t count, const Test& test) {
  std::size_t low = 0;
  while (low < count) {
    const std::size_t middle = low + ((count - low) / 2);
    if (test(middle)) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

}  // namespace ramify

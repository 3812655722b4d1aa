// A lower bound on what is left to pay, derived from the rules.
#pragma once

#include <cstddef>
#include <ramify/model/space.hpp>

namespace ramify::derive {

/// For many threads.
class Heuristic {
 public:
  Heuristic() = default;
  Heuristic(const Heuristic&) = delete;
  Heuristic& operator=(const Heuristic&) = delete;
  virtual ~Heuristic() = default;

  /// Raises each position's `estimate` to the bound, or sets `dead`.
  virtual void raise(const detail::Word* keys, std::size_t count, detail::Facts* facts) const = 0;
};

}  // namespace ramify::derive

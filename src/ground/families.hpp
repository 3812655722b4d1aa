// Groups operators that are shifts of one another, so that a few word operations test them all at once.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ground/operators.hpp"

namespace ramify::rules {

/// Each pattern has a word for each word of a key. Turned left by one of the `anchors`, it is one move's.
///
///     a jump east:  ones = ..011   zeros = ..100   flips = ..111
struct Family {
  std::vector<std::uint64_t> ones;
  std::vector<std::uint64_t> zeros;
  std::vector<std::uint64_t> flips;
  int mover = 0;
  bool again = false;
  Int cost = 1;
  std::uint64_t anchors = 0;
};

/// None unless every operator tests fixed bits and flips fixed bits, and few families hold them all.
std::optional<std::vector<Family>> find_families(const Model& model, const Operators& operators);

}  // namespace ramify::rules

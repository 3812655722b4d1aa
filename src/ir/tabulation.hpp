// Finds the nodes that are functions of one or two small numbers, and works out their values for all of those.
// That proves checks needless, and turns geometry into look-ups:
//
//     (1 << (place + width)) & inside(place % width, place / width - 1)   ->   load table place
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "ir/graph.hpp"

namespace ramify::ir {

/// A node of small range that is no such function itself: a loop's round, a field of the key, a member of a set.
struct Axis {
  Scalar input;
  Int low = 0;
  Int size = 1;  ///< 1, with a literal input, where there is no axis.
};

using Axes = std::array<Axis, 2>;

class Tabulation {
 public:
  /// A table with two axes may have `largest` entries.
  Tabulation(const Graph& graph, Int largest) : graph_(graph), largest_(largest) {}

  /// Notes the graph's next node, which is to have these operands. False if it will be no function of few axes.
  bool admit(Opcode op, std::span<const Scalar> operands);

  bool is_function(Scalar value) const { return value.builder() != nullptr && find(value) != nullptr; }
  /// The rest are for those that are.
  const Axes& axes(Scalar value) const { return find(value)->axes; }
  bool is_cheaper_as_table(Scalar value) const;
  /// The second axis changes fastest. Null once the work has passed its allowance.
  const std::vector<Int>* values(Scalar value);

 private:
  struct Entry {
    Axes axes;
    int cost = 0;  ///< In instructions, where each operand is had in its cheapest way.
    int depth = 0;
    std::vector<Int> values;
  };

  const Entry* find(Scalar value) const;
  /// An input's own, whose range is then fixed.
  std::optional<Axes> axes_of(Scalar operand);
  bool merge(Axes& axes, const Axes& more) const;

  const Graph& graph_;
  Int largest_;
  std::vector<std::optional<Entry>> entries_;  ///< By node.
  std::map<Scalar, Axis> inputs_;
  Int allowance_ = 1 << 20;
};

}  // namespace ramify::ir

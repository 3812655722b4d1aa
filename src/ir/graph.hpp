// The IR while it is being built: a sea of nodes. Only effects have a place. The rest float until they are scheduled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ir/module.hpp"
#include "ir/scalar.hpp"

namespace ramify::ir {

/// Its operands are earlier nodes. A branch or a loop comes after all that is in it, and its results follow it.
struct Node {
  enum class Kind : std::uint8_t {
    instruction,
    level,       ///< The one value in its range, which the code reads from the level's data.
    parameter,   ///< Of its scope, a loop's body.
    result,      ///< Of its operand, a branch or a loop.
    refinement,  ///< Its operand, in the narrower range that a check in its scope has ensured.
  };

  Kind kind = Kind::instruction;
  Opcode op = Opcode::add;
  std::vector<Scalar> operands;
  Range range = any_word;
  std::size_t scope = 0;  ///< The outermost region in which it can stand.
  bool pinned = false;    ///< It has an effect, so it stands just there.
  std::size_t index = 0;  ///< Of a parameter or a result; or the first region of a branch or a loop.
};

/// A block to be. Region 0 is around all the functions, and holds nothing.
struct Region {
  std::vector<Scalar> parameters;
  std::vector<std::size_t> effects;
  std::vector<Scalar> yields;
  std::size_t owner = 0;  ///< The branch or loop.
};

struct Graph {
  std::vector<Node> nodes;
  std::vector<Region> regions{1};
  std::array<std::optional<std::size_t>, function_names.size()> functions;
  std::vector<Int> tables;

  const Node& operator[](Scalar value) const { return nodes[value.node()]; }

  /// The value of a literal or of a level's node.
  std::optional<Int> known(Scalar value) const {
    if (value.builder() == nullptr) return value.literal();
    return (*this)[value].kind == Node::Kind::level ? std::optional((*this)[value].range.low) : std::nullopt;
  }

  /// The operands, if the value is such an instruction.
  const std::vector<Scalar>* operands_of(Opcode op, Scalar value) const {
    if (value.builder() == nullptr) return nullptr;
    const Node& node = (*this)[value];
    return node.kind == Node::Kind::instruction && node.op == op ? &node.operands : nullptr;
  }

  /// Zero outside the tables, which only code that never runs asks for.
  Int load(Int address) const {
    return static_cast<Word>(address) < tables.size() ? tables[static_cast<std::size_t>(address)] : 0;
  }
};

/// Algebra: other code for the operation, if there is any that is simpler.
std::optional<Scalar> simplify(const Graph& graph, Opcode op, Scalar a, Scalar b, Scalar c);

/// Drops dead code, and puts each floating node in the fewest loops, and there under the most branches.
Module schedule(Graph graph);

}  // namespace ramify::ir

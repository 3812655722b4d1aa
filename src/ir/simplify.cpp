// Algebraic simplification. It asks no level's node for its value, since levels should come out as the same code.
//
//     (x + 2) - 1   ->   x + 1            select(p, q, 0)   ->   p & q
#include <algorithm>
#include <array>

#include "ir/graph.hpp"

namespace ramify::ir {
namespace {

using Simpler = std::optional<Scalar>;

bool commutes(Opcode op) {
  constexpr std::array all{Opcode::add,    Opcode::multiply, Opcode::minimum, Opcode::maximum, Opcode::bit_and,
                           Opcode::bit_or, Opcode::bit_xor,  Opcode::equal,   Opcode::unequal};
  return std::ranges::find(all, op) != all.end();
}

bool is_truth(const Graph& graph, Scalar value) {
  return within(value.range(), {0, 1}) && (value.literal() || !graph.known(value));
}

Simpler with_itself(Opcode op, Scalar a) {
  if (op == Opcode::bit_and || op == Opcode::bit_or || op == Opcode::minimum || op == Opcode::maximum) return a;
  if (op == Opcode::subtract || op == Opcode::bit_xor || op == Opcode::bit_clear) return 0;
  if (op == Opcode::equal || op == Opcode::unequal || op == Opcode::less) return op == Opcode::equal ? 1 : 0;
  return std::nullopt;
}

Simpler negated_comparison(const Graph& graph, Scalar truth) {
  if (const auto* sides = graph.operands_of(Opcode::equal, truth)) return unequal((*sides)[0], (*sides)[1]);
  if (const auto* sides = graph.operands_of(Opcode::unequal, truth)) return equal((*sides)[0], (*sides)[1]);
  return std::nullopt;
}

Simpler with_zero(const Graph& graph, Opcode op, Scalar a) {
  if (op == Opcode::multiply || op == Opcode::bit_and) return 0;
  if (op == Opcode::unequal && is_truth(graph, a)) return a;
  if (op == Opcode::equal && is_truth(graph, a)) return !a;
  constexpr std::array neutral{Opcode::add,        Opcode::bit_or,      Opcode::bit_xor,
                               Opcode::shift_left, Opcode::shift_right, Opcode::rotate_left};
  return std::ranges::find(neutral, op) != neutral.end() ? Simpler(a) : std::nullopt;
}

Simpler with_literal(const Graph& graph, Opcode op, Scalar a, Int b) {
  if (op == Opcode::subtract) return a + -Scalar(b);
  if (op == Opcode::bit_clear) return a & ~b;
  if (b == 0) return with_zero(graph, op, a);
  if (b == 1 && (op == Opcode::multiply || op == Opcode::divide)) return a;
  if (b == 1 && op == Opcode::bit_or && is_truth(graph, a)) return 1;
  const bool is_low_mask = b > 0 && runtime::smear_right(b) == b;
  if (op == Opcode::bit_and && (b == -1 || (is_low_mask && within(a.range(), {0, b})))) return a;
  const bool associates = op == Opcode::add || op == Opcode::bit_and || op == Opcode::bit_xor;
  if (const auto* inner = graph.operands_of(op, a); associates && inner != nullptr && (*inner)[1].literal())
    return apply(op, (*inner)[0], apply(op, (*inner)[1], b));
  return op == Opcode::bit_xor && b == 1 ? negated_comparison(graph, a) : std::nullopt;
}

Simpler simpler_select(const Graph& graph, Scalar truth, Scalar chosen, Scalar otherwise) {
  if (truth.literal()) return truth == 0 ? otherwise : chosen;
  if (chosen == otherwise) return chosen;
  if (otherwise == 0) return chosen & (is_truth(graph, chosen) ? truth : -truth);
  if (chosen == 0) return without(otherwise, is_truth(graph, otherwise) ? truth : -truth);
  if (chosen == 1 && is_truth(graph, otherwise)) return truth | otherwise;
  if (otherwise == 1 && is_truth(graph, chosen)) return (!truth) | chosen;
  return std::nullopt;
}

Simpler by_ranges(Opcode op, Scalar a, Scalar b) {
  const Range left = a.range();
  const Range right = b.range();
  if (op == Opcode::minimum || op == Opcode::maximum) {
    if (left.high <= right.low) return op == Opcode::minimum ? a : b;
    if (right.high <= left.low) return op == Opcode::minimum ? b : a;
  }
  if (left.low < 0 || right.low <= 0) return std::nullopt;
  if (op == Opcode::divide) return apply(Opcode::divide_unsigned, a, b);
  if (op == Opcode::modulo) return left.high < right.low ? a : apply(Opcode::modulo_unsigned, a, b);
  return std::nullopt;
}

}  // namespace

std::optional<Scalar> simplify(const Graph& graph, Opcode op, Scalar a, Scalar b, Scalar c) {
  if (op == Opcode::select) return simpler_select(graph, a, b, c);
  if (describe(op).operands == 1) return std::nullopt;
  if (a.literal() && commutes(op)) return apply(op, b, a);
  if (a == b) return with_itself(op, a);
  if (a == 0 && op >= Opcode::bit_clear && op <= Opcode::rotate_left) return 0;
  if (const auto literal = b.literal()) {
    if (const Simpler simpler = with_literal(graph, op, a, *literal)) return simpler;
  }
  return by_ranges(op, a, b);
}

}  // namespace ramify::ir

// The IR's operations. One table gives their meaning to constant folding, the VM and the C++ printer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rules/runtime/words.hpp"

// X(name, operands, value). Each is defined for all operands, so it may run before the test that guards it.
// clang-format off
#define RAMIFY_OPERATIONS(X)                                                        \
  X(add,                2, Int(Word(a) + Word(b)))                                  \
  X(subtract,           2, Int(Word(a) - Word(b)))                                  \
  X(multiply,           2, Int(Word(a) * Word(b)))                                  \
  X(divide,             2, runtime::floor_divide(a, b))                             \
  X(modulo,             2, runtime::floor_modulo(a, b))                             \
  X(divide_unsigned,    2, b == 0 ? 0 : Int(Word(a) / Word(b)))                     \
  X(modulo_unsigned,    2, b == 0 ? 0 : Int(Word(a) % Word(b)))                     \
  X(minimum,            2, runtime::minimum(a, b))                                  \
  X(maximum,            2, runtime::maximum(a, b))                                  \
  X(square_root,        1, runtime::floor_root(a))                                  \
  X(gcd,                2, runtime::gcd(a, b))                                      \
  X(bit_and,            2, a & b)                                                   \
  X(bit_or,             2, a | b)                                                   \
  X(bit_xor,            2, a ^ b)                                                   \
  X(bit_clear,          2, a & ~b)                                                  \
  X(shift_left,         2, Int(Word(a) << (b & 63)))                                \
  X(shift_right,        2, Int(Word(a) >> (b & 63)))                                \
  X(rotate_left,        2, Int(runtime::rotate_left(Word(a), Word(b))))             \
  X(popcount,           1, Int(__builtin_popcountll(Word(a))))                      \
  X(trailing_zeros,     1, Int(a == 0 ? 64 : __builtin_ctzll(Word(a))))             \
  X(smear_right,        1, runtime::smear_right(a))                                 \
  X(equal,              2, Int(a == b))                                             \
  X(unequal,            2, Int(a != b))                                             \
  X(less,               2, Int(a < b))                                              \
  X(less_unsigned,      2, Int(Word(a) < Word(b)))                                  \
  X(select,             3, runtime::select(a, b, c))                                \
  X(add_overflows,      2, Int(runtime::add_overflows(a, b)))                       \
  X(subtract_overflows, 2, Int(runtime::subtract_overflows(a, b)))                  \
  X(multiply_overflows, 2, Int(runtime::multiply_overflows(a, b)))
// clang-format on

namespace ramify::ir {

namespace runtime = rules::runtime;
using runtime::Int;
using runtime::Word;

enum class Opcode : std::uint8_t {
#define RAMIFY_NAME(name, operands, value) name,
  RAMIFY_OPERATIONS(RAMIFY_NAME)
#undef RAMIFY_NAME
      key,  ///< Word a of the position.
  load,     ///< Word a + b of the tables.

  // These have effects, and run in the order in which they were made.
  scratch_load,   ///< Word a of the thread's scratch memory.
  scratch_store,  ///< It becomes b.
  trap_unless,    ///< Leaves the position to the interpreter, which names the fault or gets past it.
  emit,           ///< A child: the operands of `Emitted`, then its key.

  /// Runs the first block if a is true, else the second. Its results are what that block yields.
  branch,
  /// Runs its block a times. The block's parameters are the round, then values that start as the other operands. It
  /// yields their next values, then whether to stop early. The results are their last values.
  loop,
};

/// The places of an `emit`'s operands. `flip` is -1, or the place in `Module::flips` of the bits that the move changes.
/// The next three are the `Odds`.
struct Emitted {
  static constexpr std::size_t cost = 0, again = 1, prefer = 2, flip = 3, weight = 4, total = 5, first = 6, key = 7;
};

struct Operation {
  std::string_view name;
  std::size_t operands;      ///< The fewest.
  std::string_view formula;  ///< In C++, for those before `emit`.
};

const Operation& describe(Opcode op);

constexpr bool is_arithmetic(Opcode op) { return op < Opcode::key; }

/// For an arithmetic operation.
Int evaluate(Opcode op, Int a, Int b, Int c);

}  // namespace ramify::ir

#include "ir/opcode.hpp"

#include <array>
#include <stdexcept>

namespace ramify::ir {

const Operation& describe(Opcode op) {
#define RAMIFY_ROW(name, operands, value) Operation{#name, operands, #value},
  static constexpr std::array operations{RAMIFY_OPERATIONS(RAMIFY_ROW) Operation{"key", 1, "Int(s.w[a])"},
                                         Operation{"load", 2, "tables[Word(a) + Word(b)]"},
                                         Operation{"scratch_load", 1, "scratch[a]"},
                                         Operation{"scratch_store", 2, "scratch[a] = b"},
                                         Operation{"trap_unless", 1, "a ? void() : trap()"},
                                         Operation{"emit", Emitted::key, ""},
                                         Operation{"branch", 1, ""},
                                         Operation{"loop", 1, ""}};
#undef RAMIFY_ROW
  return operations.at(static_cast<std::size_t>(op));
}

Int evaluate(Opcode op, Int a, Int b, Int c) {
#define RAMIFY_CASE(name, operands, value) \
  if (op == Opcode::name) return (value);
  RAMIFY_OPERATIONS(RAMIFY_CASE)
#undef RAMIFY_CASE
  throw std::logic_error("only arithmetic can be evaluated");
}

}  // namespace ramify::ir

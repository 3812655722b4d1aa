// The IR as register code. Literals and a level's values are registers too, so each operation has one form.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "ir/module.hpp"

namespace ramify::backend::vm {

/// The IR's operations come first, and keep their numbers. `to` is a register, or where a jump goes.
enum class Op : std::uint8_t {
#define RAMIFY_NAME(name, operands, value) name,
  RAMIFY_OPERATIONS(RAMIFY_NAME)
#undef RAMIFY_NAME
      key,
  load,
  scratch_load,
  scratch_store,
  trap_unless,
  emit,  ///< Its operands are `Bytecode::lists` from a on.
  copy,
  jump,
  jump_if,
  jump_unless,
  enter,   ///< Starts counter a at 0, and jumps if there are no rounds in b.
  repeat,  ///< Adds 1 to counter a, and jumps back if that is below b. A round is c steps.
  finish,  ///< The function's yields are `Bytecode::lists` from a on. It took c steps outside its loops.
};

struct Instruction {
  Op op;
  std::uint32_t to;
  std::uint32_t a;
  std::uint32_t b;
  std::uint32_t c;
};

struct Bytecode {
  std::vector<Instruction> code;
  std::vector<std::uint32_t> lists;
  std::vector<ir::Int> registers;  ///< As they start.
  std::array<std::optional<std::uint32_t>, ir::function_names.size()> entries;
  bool uses_scratch = false;
};

Bytecode assemble(const ir::Module& module);

}  // namespace ramify::backend::vm

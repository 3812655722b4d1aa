// The IR as the back ends take it: structured, single-assignment code on 64-bit words, and one level's data for it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ir/opcode.hpp"

namespace ramify::ir {

inline constexpr Int scratch_words = Int{1} << 17;

struct Operand {
  enum class Kind : std::uint8_t { literal, level, value };

  Kind kind;
  Int number;  ///< The literal, a place in `Module::level`, or a value's number.

  friend bool operator==(const Operand&, const Operand&) = default;
};

struct Block;

struct Instruction {
  Opcode op;
  std::vector<Operand> operands;
  std::vector<Int> results;
  std::vector<Block> blocks;
};

struct Block {
  std::vector<Int> parameters;
  std::vector<Instruction> code;
  std::vector<Operand> yields;
};

/// Each takes a position.
enum class Function : std::uint8_t {
  moves,            ///< Emits the children in declared order, whether or not a game is over.
  unordered_moves,  ///< The same in a quicker order, if there is one.
  ending,           ///< Yields whether it is a goal or a game is over, and the mover's score: when over, or stuck.
  dead,
  estimate,
  progress,
  bounds,  ///< Yields both ends.
  key,     ///< Yields its words.
};
inline constexpr std::array<std::string_view, 8> function_names{"moves",    "unordered_moves", "ending", "dead",
                                                                "estimate", "progress",        "bounds", "key"};

struct Module {
  // The code. Levels whose code prints alike can share a compile.
  std::size_t words = 1;
  std::array<std::optional<Block>, function_names.size()> functions;
  Int values = 0;
  bool may_pass_move_limit = false;
  std::vector<std::vector<Word>> flips;

  // The level's data.
  std::vector<Int> level;
  std::vector<Int> tables;

  const std::optional<Block>& operator[](Function function) const {
    return functions.at(static_cast<std::size_t>(function));
  }
};

/// The code, without the data.
std::string to_text(const Module& module);

/// Throws `std::logic_error` unless each value is defined once and before its uses, and all counts of operands fit.
void verify(const Module& module);

}  // namespace ramify::ir

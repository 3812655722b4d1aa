#include <stdexcept>
#include <string>
#include <utility>

#include "ir/module.hpp"

namespace ramify::ir {
namespace {

class Verifier {
 public:
  explicit Verifier(const Module& module) : module_(module), states_(static_cast<std::size_t>(module.values)) {}

  void check(const Block& block) {
    define(block.parameters);
    for (const Instruction& instruction : block.code) {
      use(instruction.operands);
      require(has_its_shape(instruction), "a malformed " + std::string(describe(instruction.op).name));
      for (const Block& inner : instruction.blocks) check(inner);
      define(instruction.results);
    }
    use(block.yields);
    retire(block.parameters);
    for (const Instruction& instruction : block.code) retire(instruction.results);
  }

 private:
  enum class State : std::uint8_t { undefined, visible, retired };

  static void require(bool holds, const std::string& fault) {
    if (!holds) throw std::logic_error("the IR has " + fault);
  }

  bool has_its_shape(const Instruction& instruction) const {
    const auto& [op, operands, results, blocks] = instruction;
    if (op == Opcode::branch) {
      return operands.size() == 1 && blocks.size() == 2 && blocks[0].yields.size() == results.size() &&
             blocks[1].yields.size() == results.size();
    }
    if (op == Opcode::loop) {
      return operands.size() == results.size() + 1 && blocks.size() == 1 &&
             blocks[0].parameters.size() == operands.size() && blocks[0].yields.size() == operands.size();
    }
    return operands.size() == describe(op).operands + (op == Opcode::emit ? module_.words : 0) && blocks.empty() &&
           results.size() == (op <= Opcode::scratch_load ? 1 : 0);
  }

  State& state(Int value) { return states_.at(static_cast<std::size_t>(value)); }

  void define(const std::vector<Int>& values) {
    for (const Int value : values)
      require(std::exchange(state(value), State::visible) == State::undefined, "a value that is defined twice");
  }

  void retire(const std::vector<Int>& values) {
    for (const Int value : values) state(value) = State::retired;
  }

  void use(const std::vector<Operand>& operands) {
    for (const auto& [kind, number] : operands) {
      require(kind != Operand::Kind::value || state(number) == State::visible, "a value outside its scope");
      require(kind != Operand::Kind::level || std::cmp_less(number, module_.level.size()), "a missing level value");
    }
  }

  const Module& module_;
  std::vector<State> states_;
};

}  // namespace

void verify(const Module& module) {
  Verifier verifier(module);
  for (const std::optional<Block>& function : module.functions) {
    if (function) verifier.check(*function);
  }
}

}  // namespace ramify::ir

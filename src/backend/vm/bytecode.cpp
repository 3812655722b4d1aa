#include "backend/vm/bytecode.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace ramify::backend::vm {
namespace {

using ir::Int;
using ir::Opcode;
using ir::Operand;
using Register = std::uint32_t;

static_assert(static_cast<int>(Op::emit) == static_cast<int>(Opcode::emit));

class Assembler {
 public:
  explicit Assembler(const ir::Module& module) : homes_(static_cast<std::size_t>(module.values)) {
    made_.registers = module.level;
    for (std::size_t i = 0; i < module.functions.size(); ++i) {
      const std::optional<ir::Block>& function = module.functions.at(i);
      if (!function) continue;
      made_.entries.at(i) = here();
      const Register steps = block(*function, {});
      add(Op::finish, 0, list(function->yields), 0, steps);
    }
  }

  Bytecode bytecode() && { return std::move(made_); }

 private:
  Register here() const { return static_cast<Register>(made_.code.size()); }

  Register add(Op op, Register to, Register a, Register b = 0, Register c = 0) {
    made_.code.push_back({op, to, a, b, c});
    return here() - 1;
  }

  void land(Register jump) { made_.code[jump].to = here(); }

  Register fresh(Int initial = 0) {
    made_.registers.push_back(initial);
    return static_cast<Register>(made_.registers.size() - 1);
  }

  Register home(Int value) {
    std::optional<Register>& found = homes_[static_cast<std::size_t>(value)];
    if (!found) found = fresh();
    return *found;
  }

  Register of(const Operand& operand) {
    if (operand.kind == Operand::Kind::value) return home(operand.number);
    if (operand.kind == Operand::Kind::level) return static_cast<Register>(operand.number);
    const auto [found, is_new] = literals_.try_emplace(operand.number);
    if (is_new) found->second = fresh(operand.number);
    return found->second;
  }

  Register list(const std::vector<Operand>& operands) {
    const auto first = static_cast<Register>(made_.lists.size());
    for (const Operand& operand : operands) made_.lists.push_back(of(operand));
    return first;
  }

  /// All at once: a source may be another's target.
  void copy(const std::vector<Register>& targets, const Operand* sources) {
    std::vector<Register> from;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      from.push_back(of(sources[i]));
      const auto earlier = targets.begin() + static_cast<std::ptrdiff_t>(i);
      if (std::find(targets.begin(), earlier, from[i]) == earlier) continue;
      from[i] = fresh();
      add(Op::copy, from[i], of(sources[i]));
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
      if (targets[i] != from[i]) add(Op::copy, targets[i], from[i]);
    }
  }

  /// Lets an instruction that makes a yield write it straight to its target, if nothing reads the target afterwards.
  void coalesce(const ir::Block& block, const std::vector<Register>& targets) {
    std::vector<Register> read_later;
    const auto note = [&](const std::vector<Operand>& operands) {
      for (const Operand& operand : operands) {
        if (operand.kind == Operand::Kind::value && homes_[static_cast<std::size_t>(operand.number)])
          read_later.push_back(home(operand.number));
      }
    };
    note(block.yields);
    for (auto step = block.code.rbegin(); step != block.code.rend() && step->blocks.empty(); ++step) {
      for (std::size_t i = 0; i < targets.size() && step->results.size() == 1; ++i) {
        if (block.yields[i] == Operand{Operand::Kind::value, step->results[0]} &&
            std::ranges::find(read_later, targets[i]) == read_later.end()) {
          homes_[static_cast<std::size_t>(step->results[0])] = targets[i];
        }
      }
      note(step->operands);
    }
  }

  std::vector<Register> homes(const std::vector<Int>& values) {
    std::vector<Register> found;
    found.reserve(values.size());
    for (const Int value : values) found.push_back(home(value));
    return found;
  }

  /// These return the steps of one run through, without inner loops' rounds.
  Register branch(const ir::Instruction& instruction) {
    const std::vector<Register> results = homes(instruction.results);
    const Register test = add(Op::jump_unless, 0, of(instruction.operands[0]));
    Register steps = block(instruction.blocks[0], results);
    copy(results, instruction.blocks[0].yields.data());
    if (results.empty() && instruction.blocks[1].code.empty()) {
      land(test);
      return steps;
    }
    const Register skip = add(Op::jump, 0, 0);
    land(test);
    steps += block(instruction.blocks[1], results);
    copy(results, instruction.blocks[1].yields.data());
    land(skip);
    return steps / 2;
  }

  Register loop(const ir::Instruction& instruction) {
    const ir::Block& body = instruction.blocks[0];
    const std::vector<Register> carried = homes(instruction.results);
    for (std::size_t i = 0; i < carried.size(); ++i)
      homes_[static_cast<std::size_t>(body.parameters[i + 1])] = carried[i];
    copy(carried, instruction.operands.data() + 1);
    const Register enter = add(Op::enter, 0, home(body.parameters[0]), of(instruction.operands[0]));
    const Register steps = block(body, carried);
    std::optional<Register> stop;
    if (body.yields.back() != Operand{Operand::Kind::literal, 0}) stop = of(body.yields.back());
    for (std::size_t i = 0; i < carried.size(); ++i) {
      if (stop != carried[i] || of(body.yields[i]) == carried[i]) continue;
      stop = fresh();
      add(Op::copy, *stop, carried[i]);
    }
    copy(carried, body.yields.data());
    const Register exit = stop ? add(Op::jump_if, 0, *stop) : enter;
    add(Op::repeat, enter + 1, home(body.parameters[0]), of(instruction.operands[0]), steps + 1);
    land(enter);
    land(exit);
    return steps;
  }

  Register block(const ir::Block& block, const std::vector<Register>& targets) {
    coalesce(block, targets);
    Register steps = 0;
    for (const ir::Instruction& instruction : block.code) {
      ++steps;
      if (instruction.op == Opcode::branch || instruction.op == Opcode::loop) {
        steps += instruction.op == Opcode::branch ? branch(instruction) : loop(instruction);
      } else if (instruction.op == Opcode::emit) {
        add(Op::emit, 0, list(instruction.operands));
      } else {
        std::array<Register, 3> from{};
        for (std::size_t i = 0; i < instruction.operands.size(); ++i) from.at(i) = of(instruction.operands[i]);
        const Register to = instruction.results.empty() ? 0 : home(instruction.results[0]);
        add(static_cast<Op>(instruction.op), to, from[0], from[1], from[2]);
        made_.uses_scratch =
            made_.uses_scratch || instruction.op == Opcode::scratch_store || instruction.op == Opcode::scratch_load;
      }
    }
    return steps;
  }

  Bytecode made_;
  std::vector<std::optional<Register>> homes_;  ///< By value.
  std::map<Int, Register> literals_;
};

}  // namespace

Bytecode assemble(const ir::Module& module) { return Assembler(module).bytecode(); }

}  // namespace ramify::backend::vm

#include "backend/cpp/statements.hpp"

#include <fmt/format.h>

#include <iterator>
#include <utility>

#include "support/text.hpp"

namespace ramify::backend::cpp {
namespace {

using ir::Opcode;
using ir::Operand;

std::string name_of(const Operand& operand) {
  if (operand.kind == Operand::Kind::literal) return literal(operand.number);
  return operand.kind == Operand::Kind::level ? fmt::format("level[{}]", operand.number)
                                              : fmt::format("v{}", operand.number);
}

class StatementPrinter {
 public:
  explicit StatementPrinter(const PrintEmit& print_emit) : print_emit_(print_emit) {}

  /// Leaves the yields in `y0`, `y1` and so on.
  void block(const ir::Block& block) {
    for (const ir::Instruction& instruction : block.code) print(instruction);
    for (std::size_t i = 0; i < block.yields.size(); ++i) line("const Int y{} = {};", i, name_of(block.yields[i]));
  }

  std::string text;
  bool uses_scratch = false;

 private:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Args>(args)...);
    text += '\n';
  }

  void yield_to(const std::vector<ir::Int>& results) {
    for (std::size_t i = 0; i < results.size(); ++i) line("v{} = y{};", results[i], i);
  }

  void branch(const ir::Instruction& instruction) {
    for (const ir::Int result : instruction.results) line("Int v{};", result);
    for (const ir::Block& side : instruction.blocks) {
      line("{} {{", &side == instruction.blocks.data() ? "if (" + name_of(instruction.operands[0]) + ')' : "else");
      block(side);
      yield_to(instruction.results);
      line("}}");
    }
  }

  void loop(const ir::Instruction& instruction) {
    const auto& [op, operands, results, blocks] = instruction;
    const std::vector<ir::Int>& parameters = blocks[0].parameters;
    for (std::size_t i = 0; i < results.size(); ++i) line("Int v{} = {};", results[i], name_of(operands[i + 1]));
    line("for (Int v{0} = 0, rounds = {1}; v{0} < rounds; ++v{0}) {{", parameters[0], name_of(operands[0]));
    for (std::size_t i = 0; i < results.size(); ++i) line("const Int v{} = v{};", parameters[i + 1], results[i]);
    block(blocks[0]);
    yield_to(results);
    line("if (y{}) break;\n}}", results.size());
  }

  void print(const ir::Instruction& instruction) {
    std::vector<std::string> args;
    args.reserve(instruction.operands.size());
    for (const Operand& operand : instruction.operands) args.push_back(name_of(operand));
    const Opcode op = instruction.op;
    uses_scratch = uses_scratch || op == Opcode::scratch_load || op == Opcode::scratch_store;
    if (op == Opcode::branch) {
      branch(instruction);
    } else if (op == Opcode::loop) {
      loop(instruction);
    } else if (op == Opcode::emit) {
      line("{}", print_emit_(args));
    } else {
      if (!instruction.results.empty()) text += fmt::format("const Int v{} = ", instruction.results[0]);
      line("op_{}({});", describe(op).name, join(args, ", "));
    }
  }

  const PrintEmit& print_emit_;
};

}  // namespace

std::string literal(ir::Int number) {
  return number == INT64_MIN ? "(-__INT64_MAX__ - 1)" : fmt::format("Int({})", number);
}

std::string operation_macros() {
  constexpr std::string_view parameters = "a, b, c";
  std::string text;
  for (auto op = Opcode{}; op < Opcode::emit; op = static_cast<Opcode>(static_cast<int>(op) + 1)) {
    const auto& [name, operands, formula] = describe(op);
    text += fmt::format("#define op_{}({}) ({})\n", name, parameters.substr(0, (3 * operands) - 2), formula);
  }
  return text;
}

std::string print_function(const ir::Block& function, const PrintEmit& print_emit) {
  StatementPrinter printer(print_emit);
  printer.block(function);
  return (printer.uses_scratch ? "Int* const scratch = thread_scratch;\n" : "") + printer.text;
}

}  // namespace ramify::backend::cpp

// A module's code as text:
//
//     moves:
//       %0 = key 0
//       %4 = loop $0 %0
//         with %1 %2
//         ...
#include <fmt/format.h>

#include <iterator>

#include "ir/module.hpp"

namespace ramify::ir {
namespace {

class TextPrinter {
 public:
  void block(const Block& block, std::size_t indent) {
    if (!block.parameters.empty()) {
      text.append(indent, ' ') += "with ";
      values(block.parameters);
      text += '\n';
    }
    for (const Instruction& instruction : block.code) {
      text.append(indent, ' ');
      values(instruction.results);
      if (!instruction.results.empty()) text += "= ";
      line(describe(instruction.op).name, instruction.operands);
      for (const Block& inner : instruction.blocks) this->block(inner, indent + 2);
    }
    text.append(indent, ' ');
    line("yield", block.yields);
  }

  std::string text;

 private:
  void number(std::string_view sigil, Int value) { text.append(sigil).append(fmt::format_int(value).c_str()); }

  void values(const std::vector<Int>& numbers) {
    for (const Int value : numbers) {
      number("%", value);
      text += ' ';
    }
  }

  void line(std::string_view name, const std::vector<Operand>& operands) {
    constexpr std::array<std::string_view, 3> sigils{" ", " $", " %"};
    text += name;
    for (const Operand& operand : operands) number(sigils.at(static_cast<std::size_t>(operand.kind)), operand.number);
    text += '\n';
  }
};

}  // namespace

std::string to_text(const Module& module) {
  TextPrinter printer{fmt::format("words {}{}\n", module.words, module.may_pass_move_limit ? ", moves counted" : "")};
  for (std::size_t i = 0; i < function_names.size(); ++i) {
    const std::optional<Block>& function = module.functions.at(i);
    if (!function) continue;
    printer.text.append(function_names.at(i)) += ":\n";
    printer.block(*function, 2);
  }
  return std::move(printer.text);
}

}  // namespace ramify::ir

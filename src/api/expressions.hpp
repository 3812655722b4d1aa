// The work of `ramify expr`: an expression's three traversals and its value.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/arguments.hpp"
#include "expr/evaluate.hpp"

namespace ramify::api {

struct Evaluated {
  expr::Notation notation = expr::Notation::infix;
  std::string infix;
  std::string prefix;
  std::string postfix;
  std::optional<expr::Evaluation> value;
  std::vector<std::string> unset;
  std::size_t nodes = 0;
  std::vector<std::string> remarks;
};

expr::Bindings read_bindings(const Settings& settings);
/// In the notation of `--from`, or else whichever it is in.
expr::Expression read_expression(std::string_view text, const Arguments& arguments);
/// Throws `InputError` for a binding of a variable that the expression lacks.
void reject_unused(const expr::Bindings& bindings, const expr::Expression& expression);
/// It reads `--bracketed`, and may throw `Stopped`.
Evaluated evaluate_expression(const expr::Expression& expression, const expr::Bindings& bindings,
                              const Arguments& arguments, const detail::Meter& meter);

Record record_of(const Evaluated& evaluated);

}  // namespace ramify::api

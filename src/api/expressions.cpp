#include "api/expressions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "draw/lettering.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::api {

expr::Bindings read_bindings(const Settings& settings) {
  expr::Bindings bindings;
  for (const auto& [name, text] : settings) {
    try {
      expr::Expression value = expr::read(text, expr::Notation::infix);
      if (!expr::evaluate(value)) throw InputError("a value may not have variables of its own");
      bindings.emplace(name, std::move(value));
    } catch (const InputError& error) {
      const std::string setting = fmt::format("{}={}", name, text);
      throw InputError(fmt::format("in the value of --set {}: {}", quote(setting), error.what()));
    }
  }
  return bindings;
}

expr::Expression read_expression(std::string_view text, const Arguments& arguments) {
  const auto from = arguments.choice("--from", expr::notation_names());
  return expr::read(text, from ? std::optional(static_cast<expr::Notation>(*from)) : std::nullopt);
}

void reject_unused(const expr::Bindings& bindings, const expr::Expression& expression) {
  const std::vector<std::string> names = expr::variables(expression);
  for (const auto& [name, value] : bindings) {
    if (std::ranges::find(names, name) != names.end()) continue;
    const std::string known = names.empty() ? "" : "; it has " + figure::shortened(join(names, ", "), 200);
    throw InputError(fmt::format("--set: the expression has no variable {}{}", quote(name), known));
  }
}

Evaluated evaluate_expression(const expr::Expression& expression, const expr::Bindings& bindings,
                              const Arguments& arguments, const detail::Meter& meter) {
  Evaluated found;
  found.value = expr::evaluate(expression, bindings, [&] { meter.poll(); });
  found.remarks = expression.remarks;
  if (found.value) {
    for (const std::string& name : found.value->constants)
      found.remarks.push_back(quote(name) + " is taken for the constant.");
  } else {
    found.unset = expr::variables(expression);
    std::erase_if(found.unset, [&](const std::string& name) { return bindings.contains(name); });
  }
  found.notation = expression.notation;
  found.infix = expr::infix(expression, arguments.has("--bracketed") ? expr::Brackets::all : expr::Brackets::fewest);
  found.prefix = expr::prefix(expression);
  found.postfix = expr::postfix(expression);
  found.nodes = expression.tree.size();
  return found;
}

Record record_of(const Evaluated& evaluated) {
  const auto& value = evaluated.value;
  Record record;
  record.json["notation"] = name_of(evaluated.notation);
  record.json["infix"] = evaluated.infix;
  record.json["prefix"] = evaluated.prefix;
  record.json["postfix"] = evaluated.postfix;
  record.json["value"] = value ? Json(value->exact.empty() ? value->decimal : value->exact) : Json();
  record.json["approximate"] = value && value->exact.empty();
  record.json["unset"] = evaluated.unset;
  record.json["nodes"] = evaluated.nodes;
  record.json["remarks"] = evaluated.remarks;
  return record;
}

}  // namespace ramify::api

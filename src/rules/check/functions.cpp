// Checks a file's own functions, once for each list of argument types that they are called with.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "rules/check/expressions.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

class FaultInCall : public Fault {
 public:
  using Fault::Fault;
};

bool is_line(const Node& node, std::string_view word) { return node.kind == Node::Kind::line && node.text == word; }

bool returns(const Node& node) { return is_line(node, "return") || std::ranges::any_of(node.parts, returns); }

}  // namespace

void rethrow_from_call(const Model& model, const Node& call) {
  try {
    throw;
  } catch (const FaultInCall&) {
    throw;
  } catch (const NeedsBoard&) {
    throw;
  } catch (const Fault& fault) {
    throw FaultInCall(fmt::format("{} (in {}, as called on line {})", fault.what(), call.parts[0].text,
                                  line_of(model.source, call.place)),
                      fault.place);
  }
}

void need_arguments(const Node& call, std::size_t count) {
  if (call.parts.size() - 1 == count) return;
  throw Fault(fmt::format("{} takes {}, not {}", call.parts[0].text, counted(count, "argument"), call.parts.size() - 1),
              call.place);
}

bool is_procedure(const Node& definition) {
  return definition.parts[2].kind == Node::Kind::group && !returns(definition.parts[2]);
}

void ExpressionChecker::check_function(const Global& function) {
  const Node& name = function.definition->parts[0];
  const std::vector<Node>& parameters = function.definition->parts[1].parts;
  const bool procedure = is_procedure(*function.definition);
  if (procedure && is_statement_word(name.text))
    throw Fault(quote(name.text) + " starts a statement, so no procedure of that name could be called", name.place);
  if (parameters.empty() && !procedure) {
    instantiate(function, {});
    return;
  }
  const Scope::Inside inside(scope_, function.order);
  for (const Node& parameter : parameters) {
    if (scope_.local(parameter.text) != nullptr)
      throw Fault(quote(parameter.text) + " is already a parameter", parameter.place);
    scope_.bind({parameter.text, {}});
  }
  check_names(function.definition->parts[2]);
}

void ExpressionChecker::check_names(const Node& node) {
  if (node.kind == Node::Kind::name && scope_.local(node.text) == nullptr && scope_.global(node.text) == nullptr) {
    static const std::vector<std::string> names = built_in_names();
    static const std::vector<std::string> functions = built_in_functions();
    const std::span<const NamedDirection> steps = direction_names(model_.geometry);
    if (std::ranges::count(names, node.text) + std::ranges::count(functions, node.text) == 0 &&
        std::ranges::count(steps, node.text, &NamedDirection::name) == 0) {
      fail_unknown(node);
    }
  }
  const std::size_t outer = scope_.locals();
  const bool is_loop = node.kind == Node::Kind::comprehension;
  const bool has_signs = node.kind == Node::Kind::operation || node.kind == Node::Kind::comparison;
  for (std::size_t i = is_loop || is_line(node, "let") ? 1 : 0; i < node.parts.size(); i += has_signs ? 2 : 1) {
    const Node& part = node.parts[i];
    check_names(part);
    if (part.kind == Node::Kind::binding) scope_.bind({part.text, {}});
    if (is_line(part, "let") || is_line(part, "roll")) scope_.bind({part.parts[0].text, {}});
  }
  if (is_loop) check_names(node.parts[0]);
  scope_.drop_to(outer);
}

std::size_t ExpressionChecker::instantiate(const Global& function, const std::vector<Type>& types) {
  if (const auto known = instances_.find({function.definition, types}); known != instances_.end()) {
    deepest_ = std::max(deepest_, depth_ + function_depths_[known->second]);
    return known->second;
  }
  const Scope::Inside inside(scope_, function.order);
  for (std::size_t i = 0; i < types.size(); ++i) scope_.bind({function.definition->parts[1].parts[i].text, types[i]});
  const std::size_t deepest_outside = std::exchange(deepest_, depth_);
  Expr body = function_body(function.definition->parts[2]);
  const std::size_t instance = model_.functions.size();
  model_.functions.push_back({types, std::move(body)});
  function_depths_[instance] = deepest_ - depth_;
  deepest_ = std::max(deepest_, deepest_outside);
  return instances_[{function.definition, types}] = instance;
}

Expr ExpressionChecker::call_function(const Node& node, const Global& function) {
  if (is_procedure(*function.definition))
    throw Fault(node.parts[0].text + " has no 'return', so it has no value; call it on a line of its own");
  need_arguments(node, function.definition->parts[1].parts.size());
  std::vector<Expr> args;
  std::vector<Type> types;
  for (std::size_t i = 1; i < node.parts.size(); ++i) types.push_back(args.emplace_back(check(node.parts[i])).type);
  std::size_t instance = 0;
  try {
    instance = instantiate(function, types);
  } catch (const Fault&) {
    rethrow_from_call(model_, node);
  }
  return make(Op::call, model_.functions[instance].body.type, node.place, std::move(args), instance);
}

Expr ExpressionChecker::function_body(const Node& body) {
  return body.kind == Node::Kind::group ? returned(body.parts, body.parts.back().place) : check(body);
}

/// `end` is blamed if the lines run out.
Expr ExpressionChecker::returned(std::span<const Node> lines, Place end) {
  if (lines.empty()) throw Fault("a 'return' is missing: each block of a function ends with one", end);
  const Node& line = lines[0];
  const Level level(*this, line.place);
  const bool is_last = line.text == "return" || (line.text == "if" && line.parts.size() % 2 == 1);
  if (is_last && lines.size() > 1) throw Fault("this line comes after a 'return'", lines[1].place);
  if (line.text == "return") return check(line.parts[0]);
  if (line.text == "if") return returned_by_branch(line.parts, lines.subspan(1), end);
  if (line.text != "let")
    throw Fault("a function that returns a value changes nothing: it has only 'let', 'if' and 'return'", line.place);
  Expr value = check(line.parts[1]);
  const bool is_constant = value.is_constant();
  const std::size_t slot =
      scope_.bind({line.parts[0].text, value.type, {}, is_constant ? std::optional(value) : std::nullopt});
  Expr rest = returned(lines.subspan(1), end);
  scope_.drop_to(slot);
  if (is_constant) return rest;
  const Type type = rest.type;
  const Place place = rest.place;
  return make(Op::let, type, place, operands(std::move(value), std::move(rest)), slot);
}

/// `parts` are what is left of an `if`, and `rest` the lines after it.
Expr ExpressionChecker::returned_by_branch(std::span<const Node> parts, std::span<const Node> rest, Place end) {
  if (parts.empty()) return returned(rest, end);
  if (parts.size() == 1) return function_body(parts[0]);
  const Level level(*this, parts[0].place);
  Expr condition = check(parts[0], boolean_type, "a condition");
  Expr chosen = function_body(parts[1]);
  Expr otherwise = returned_by_branch(parts.subspan(2), rest, end);
  require(otherwise, chosen.type, "like the value returned above, this");
  return choose(std::move(condition), std::move(chosen), std::move(otherwise), parts[0].place);
}

}  // namespace ramify::rules

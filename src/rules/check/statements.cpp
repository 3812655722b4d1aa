// Checks a move and its statements.
#include <fmt/core.h>

#include "rules/check/check.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

class RuleChecker {
 public:
  RuleChecker(const Model& model, ExpressionChecker& checker)
      : model_(model), checker_(checker), scope_(checker.scope()) {}

  Rule check(const Node& declaration) {
    Rule rule{declaration.parts[0].text, declaration.parts[0].place, {}, {}, {}, {}};
    for (const Node& binding : declaration.parts[1].parts) {
      if (scope_.local(binding.text) != nullptr)
        throw Fault(quote(binding.text) + " is already a parameter", binding.place);
      rule.parameters.push_back(checker_.bind(binding));
    }
    const std::vector<Node>& guard = declaration.parts[2].parts;
    rule.guard = guard.empty() ? ExpressionChecker::constant(Int{1}, {Kind::boolean}, rule.place)
                               : checker_.check(guard[0], {Kind::boolean}, "a guard");
    // A `let` may learn its full type from a later assignment, as when it starts as []. Then check again.
    do {
      widened_ = false;
      rule.body = block(declaration.parts[3]);
    } while (widened_);
    scope_.drop_to(0);
    return rule;
  }

 private:
  using Verb = Statement::Verb;

  std::vector<Statement> block(const Node& group) {
    const std::size_t outer = scope_.locals();
    std::vector<Statement> body;
    body.reserve(group.parts.size());
    for (const Node& line : group.parts) body.push_back(statement(line));
    scope_.drop_to(outer);
    return body;
  }

  Statement statement(const Node& line) {
    const std::string& word = line.text;
    if (word == "if") return branch(line);
    if (word == "for") return loop(line);
    if (word == "let") return let(line);
    if (word == "swap") return swap(line);
    if (word == "say") return {Verb::say, line.place, checker_.text(line.parts[0]), {}};
    if (word == "prefer")
      return {Verb::prefer, line.place, operands(checker_.check(line.parts[0], {}, "a preference")), {}};
    if (word == "cost") {
      if (model_.is_game) throw Fault("only a puzzle's moves have a cost, and this is a game", line.place);
      return {Verb::cost, line.place, operands(checker_.check(line.parts[0], {}, "a cost")), {}};
    }
    if (word == "again") {
      if (!model_.is_game) throw Fault("only a game has 'again', and this is a puzzle", line.place);
      return {Verb::again, line.place, {}, {}};
    }
    return assignment(line);
  }

  Statement branch(const Node& line) {
    Statement statement{Verb::branch, line.place, {}, {}};
    for (const Node& part : line.parts) {
      if (part.kind == Node::Kind::group) {
        statement.bodies.push_back(block(part));
      } else {
        statement.args.push_back(checker_.check(part, {Kind::boolean}, "a condition"));
      }
    }
    return statement;
  }

  Statement loop(const Node& line) {
    Statement statement{Verb::loop, line.place, operands(checker_.bind(line.parts[0])), {}};
    statement.bodies.push_back(block(line.parts[1]));
    scope_.drop_to(statement.args[0].slot);
    return statement;
  }

  Statement let(const Node& line) {
    Expr value = checker_.check(line.parts[1]);
    Type& type = let_types_.try_emplace(&line, value.type).first->second;
    type = unify(type, value.type).value_or(value.type);
    const std::size_t slot = scope_.bind({line.parts[0].text, type, &line});
    return {Verb::let,
            line.place,
            operands(checker_.make(Op::local, type, line.parts[0].place, {}, slot), std::move(value)),
            {}};
  }

  Expr target(const Node& node) {
    Expr expr = checker_.check(node);
    const Node& name = node.kind == Node::Kind::index ? node.parts[0] : node;
    const Local* local = scope_.local(name.text);
    if (name.kind == Node::Kind::name && (expr.op == Op::read || (expr.op == Op::local && local->let != nullptr)))
      return expr;
    if (node.kind == Node::Kind::name && expr.op == Op::reduce) {
      throw Fault(fmt::format("{0} is an array; assign to one element, as in {0}[i]", node.text), node.place);
    }
    if (node.kind == Node::Kind::index && local != nullptr) {
      throw Fault(fmt::format("an element of the local list {} cannot be assigned to; make a new list", name.text),
                  node.place);
    }
    throw Fault("only a state variable, an element of a state array, or a name from 'let' can be assigned to",
                node.place);
  }

  void store(const Node& name, const Expr& into, const Expr& value) {
    checker_.require(value, into.type, fmt::format("a value for {}", text_of(model_.source, into.place)));
    const Type type = unify(into.type, value.type).value_or(into.type);
    if (into.op != Op::local || type == into.type) return;
    Local& local = *scope_.local(name.text);
    local.type = let_types_[local.let] = type;
    widened_ = true;
  }

  Statement assignment(const Node& line) {
    Expr into = target(line.parts[0]);
    Expr value = checker_.check(line.parts[1]);
    const Place place{into.place.begin, line.parts[1].place.end};
    if (line.text != "=") {
      const Node sign{Node::Kind::name, line.text.substr(0, line.text.size() - 1), line.place, {}};
      value = checker_.binary(sign, into, std::move(value));
    }
    store(line.parts[0], into, value);
    return {Verb::assign, place, operands(std::move(into), std::move(value)), {}};
  }

  Statement swap(const Node& line) {
    Expr first = target(line.parts[0]);
    Expr second = target(line.parts[1]);
    store(line.parts[0], first, second);
    store(line.parts[1], second, first);
    return {Verb::swap, {line.place.begin, line.parts[1].place.end}, operands(std::move(first), std::move(second)), {}};
  }

  const Model& model_;
  ExpressionChecker& checker_;
  Scope& scope_;
  std::map<const Node*, Type> let_types_;
  bool widened_ = false;
};

}  // namespace

Rule check_rule(const Model& model, ExpressionChecker& checker, const Node& declaration) {
  return RuleChecker(model, checker).check(declaration);
}

}  // namespace ramify::rules

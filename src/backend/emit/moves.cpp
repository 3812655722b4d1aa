// The moves, statement by statement. They work on the packed key in place; only a variable that may
// stray outside its type during a move is unpacked for it.
#include <fmt/core.h>

#include <algorithm>

#include "backend/emit/emit.hpp"
#include "rules/analyse/writes.hpp"

namespace ramify::rules {
namespace {

std::span<const Expr> tests_of(const Rule& rule) {
  return rule.guard.op == Op::both ? std::span(rule.guard.args) : std::span(&rule.guard, 1);
}

std::vector<const Expr*> in_declared_order(const Rule& rule) {
  std::vector<const Expr*> parameters;
  parameters.reserve(rule.parameters.size());
  for (const Expr& parameter : rule.parameters) parameters.push_back(&parameter);
  return parameters;
}

/// With the constant lists outside a loop over a set, a guard such as `c + d in S` becomes a mask for all its cells.
std::vector<const Expr*> in_quickest_order(const Rule& rule) {
  std::vector<const Expr*> parameters = in_declared_order(rule);
  auto set = parameters.rbegin();
  while (set != parameters.rend() && (*set)->args[0].is_constant() && (*set)->args[0].type.is_list()) ++set;
  if (set != parameters.rend() && (*set)->args[0].type.is(Kind::cells) &&
      is_maskable(tests_of(rule)[0], (*set)->slot)) {
    std::rotate(parameters.rbegin(), set, std::next(set));
  }
  return parameters;
}

std::string moves_member(const char* name, const std::string& loops) {
  return fmt::format(
      "  RAMIFY_INLINE static void {}(const State& s, const auto& emit) {{ Scope scope; Size made = 0;\n{}  }}\n", name,
      loops);
}

class RuleWriter {
 public:
  RuleWriter(const Model& model, std::size_t rule, ExpressionWriter& writer)
      : model_(model), number_(rule), rule_(model.rules[rule]), writes_(writes_of(model, rule_)), writer_(writer) {}

  /// The position while the move is being made. A fault is reported at the position it started from.
  std::string work_struct() const {
    std::string members;
    std::string begin;
    std::string finish;
    for (std::size_t n = 0; n < writes_.size(); ++n) {
      const Variable& variable = model_.variables[n];
      if (writes_[n].may_stray) {
        members += fmt::format(
            "  {1} wide{0}[{2}];\n  RAMIFY_INLINE {1} get{0}(Int i) const {{ return wide{0}[i]; }}\n"
            "  RAMIFY_INLINE void set{0}(const auto&, Int i, {1} value) {{ wide{0}[i] = value; }}\n",
            n, ExpressionWriter::type_name(variable.type), variable.size());
        begin += each_element(variable, fmt::format("wide{0}[i] = from.get{0}(i);", n));
        finish += each_element(variable, fmt::format("State::set{0}(*this, i, wide{0}[i]);", n));
      }
      if (variable.distinct && !writes_[n].only_permutes) finish += distinct_check(variable, n);
    }
    return fmt::format(
        "struct Work{0} : State {{\n  const State& origin;\n{1}"
        "  RAMIFY_INLINE explicit Work{0}(const State& from) : State(from), origin(from) {{\n{2}  }}\n"
        "  [[noreturn]] RAMIFY_INLINE void fail(const char*) const {{ trap(origin); }}\n"
        "  RAMIFY_INLINE void finish() {{\n{3}  }}\n}};\n",
        number_, members, begin, finish);
  }

  /// `emitted` is the code for the child that is reported.
  std::string loops(const std::vector<const Expr*>& parameters, const std::string& emitted) {
    if (!parameters.empty()) return loops(parameters, tests_of(rule_), emitted);
    const std::string test = writer_.write(rule_.guard);
    return fmt::format("if ({}) {}", test, make(emitted));
  }

 private:
  /// A test goes outside the loops that it does not read, if their domains are constant and so cannot fault.
  std::string loops(std::span<const Expr* const> parameters, std::span<const Expr> tests, const std::string& emitted) {
    if (parameters.empty()) return make(emitted);
    const auto inner = parameters.subspan(1);
    const auto waits = [&](const Expr& test) {
      return std::ranges::any_of(
          inner, [&](const Expr* each) { return !each->args[0].is_constant() || reads_local(test, each->slot); });
    };
    const auto ready = static_cast<std::size_t>(std::ranges::find_if(tests, waits) - tests.begin());
    return writer_.loop(*parameters[0], tests.first(ready),
                        [&] { return loops(inner, tests.subspan(ready), emitted); });
  }

  static std::string each_element(const Variable& variable, const std::string& statement) {
    return fmt::format("#pragma GCC unroll 16\n    for (Int i = 0; i < {}; ++i) {{ {} }}\n", variable.size(),
                       statement);
  }

  static std::string distinct_check(const Variable& variable, std::size_t n) {
    if (!variable.type.is(Kind::cells)) {
      return each_element(variable,
                          fmt::format("for (Int j = 0; j < i; ++j) if (get{0}(i) == get{0}(j)) fail(\"\");", n));
    }
    const std::string step =
        fmt::format("twice{0} = twice{0} | (once{0} & get{0}(i)); once{0} = once{0} | get{0}(i);", n);
    return fmt::format("    Set once{0}{{}}, twice{0}{{}};\n{1}    if (twice{0}.any()) fail(\"\");\n", n,
                       each_element(variable, step));
  }

  std::string make(const std::string& emitted) {
    const std::string turn = fmt::format("if (!move.again) work.w[{}] ^= {};\n", model_.mover_offset / 64,
                                         word_literal(std::uint64_t{1} << (model_.mover_offset % 64)));
    return fmt::format(
        "{{ if (++made > {}) s.fail(\"\");\nWork{} work(s); ramify::Move move;\n{{ Scope scope; auto& s = work;\n{}}}\n"
        "work.finish();\n{}emit({}, move); }}\n",
        most_moves, number_, block(rule_.body), model_.is_game ? turn : "", emitted);
  }

  std::string block(const std::vector<Statement>& body) {
    std::string code;
    for (const Statement& statement : body) code += write(statement);
    return code;
  }

  /// `element` is the code for a field's index.
  static std::string store(const Expr& target, const std::string& element, const std::string& value) {
    if (target.op == Op::local) return fmt::format("l{} = {};\n", target.slot, value);
    return fmt::format("s.set{}(s, {}, {});\n", target.slot, element, value);
  }

  std::string element_of(const Expr& target) { return target.op == Op::read ? writer_.write(target.args[0]) : "0"; }

  std::string swap(const Expr& a, const Expr& b) {
    const auto load = [](const Expr& target, const char* element) {
      return target.op == Op::local ? fmt::format("l{}", target.slot)
                                    : fmt::format("s.get{}({})", target.slot, element);
    };
    const std::string first = element_of(a);
    return fmt::format("{{ const Int at_a = {}, at_b = {}; const auto a = {}; const auto b = {};\n{}{}}}\n", first,
                       element_of(b), load(a, "at_a"), load(b, "at_b"), store(a, "at_a", "b"), store(b, "at_b", "a"));
  }

  std::string branch(const Statement& statement) {
    std::string code;
    for (std::size_t i = 0; i < statement.bodies.size(); ++i) {
      if (i > 0) code += "else ";
      if (i < statement.args.size()) code += fmt::format("if ({}) ", writer_.write(statement.args[i]));
      code += "{\n" + block(statement.bodies[i]) + "}\n";
    }
    return code;
  }

  std::string write(const Statement& statement) {
    using Verb = Statement::Verb;
    const std::vector<Expr>& args = statement.args;
    switch (statement.verb) {
      case Verb::let:
        return fmt::format("{} l{} = {};\n", ExpressionWriter::type_name(args[0].type), args[0].slot,
                           writer_.write(args[1]));
      case Verb::assign: {
        const std::string value = writer_.write(args[1]);
        return store(args[0], element_of(args[0]), value);
      }
      case Verb::swap:
        return swap(args[0], args[1]);
      case Verb::branch:
        return branch(statement);
      case Verb::loop:
        return writer_.loop(args[0], {}, [&] { return block(statement.bodies[0]); });
      case Verb::cost:
        return fmt::format("move.cost = found(s, {});\n", writer_.write(args[0]));
      case Verb::prefer:
        return fmt::format("move.prefer = {};\n", writer_.write(args[0]));
      case Verb::again:
        return "move.again = true;\n";
      default:
        return "";
    }
  }

  const Model& model_;
  std::size_t number_;
  const Rule& rule_;
  std::vector<Writes> writes_;
  ExpressionWriter& writer_;
};

}  // namespace

Code emit_moves(const Model& model, ExpressionWriter& writer) {
  std::string definitions;
  std::string loops;
  for (std::size_t rule = 0; rule < model.rules.size(); ++rule) {
    RuleWriter rule_writer(model, rule, writer);
    definitions += rule_writer.work_struct();
    loops += rule_writer.loops(in_declared_order(model.rules[rule]), "static_cast<const State&>(work)");
  }
  return {definitions, moves_member("moves", loops)};
}

std::string emit_reordered_moves(const Model& model, ExpressionWriter& writer) {
  const auto is_quickest = [](const Rule& rule) { return in_quickest_order(rule) == in_declared_order(rule); };
  if (std::ranges::all_of(model.rules, is_quickest)) return "";
  std::string loops;
  for (std::size_t rule = 0; rule < model.rules.size(); ++rule) {
    loops += RuleWriter(model, rule, writer).loops(in_quickest_order(model.rules[rule]), "canonical(work)");
  }
  return moves_member("folded_moves", loops);
}

}  // namespace ramify::rules

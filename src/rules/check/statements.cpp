// Checks a move's statements. A procedure's are put in place of its call, so the core has none.
#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "rules/check/assignments.hpp"
#include "rules/check/check.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr Int default_rounds = 10'000;

/// A move is legal or not before its dice fall. Returns whether a roll may have been made by the end of the body.
bool refuse_late_conditions(const Block& body, bool rolled) {
  for (const Statement& statement : body) {
    if (rolled && statement.verb == Statement::Verb::require) {
      throw Fault("a 'require' cannot come after a 'roll'; to rule out an outcome, give it 'weight 0'",
                  statement.place);
    }
    bool after = rolled || statement.verb == Statement::Verb::roll;
    for (const Block& inner : statement.bodies) after = refuse_late_conditions(inner, rolled) || after;
    if (after && !rolled && statement.verb == Statement::Verb::loop) refuse_late_conditions(statement.bodies[0], true);
    rolled = after;
  }
  return rolled;
}

class BodyChecker {
 public:
  explicit BodyChecker(ExpressionChecker& checker)
      : model_(checker.model()), checker_(checker), scope_(checker.scope()), assignments_(checker) {}

  Block check(const Node& group) {
    while (true) {
      assignments_.go_back_to(0);
      Block body = block(group);
      if (assignments_.take_widened()) continue;
      refuse_late_conditions(body, false);
      return body;
    }
  }

 private:
  using Verb = Statement::Verb;

  Block block(const Node& group) {
    const std::size_t outer = scope_.locals();
    Block body;
    add_lines(group, body);
    scope_.drop_to(outer);
    return body;
  }

  void add_lines(const Node& group, Block& body) {
    for (const Node& line : group.parts) {
      const ExpressionChecker::Level level(checker_, line.place);
      try {
        checker_.evaluator().spend(8);
        add_line(line, body);
      } catch (Fault& fault) {
        if (!fault.place) fault.place = line.place;
        throw;
      }
    }
  }

  void add_line(const Node& line, Block& body) {
    const std::string& word = line.text;
    if (word == "let") {
      assignments_.let(line, body);
    } else if (word == "swap") {
      assignments_.swap(line, body);
    } else if (word.ends_with('=')) {
      assignments_.assign(line, body);
    } else if (word != "call") {
      body.push_back(statement(line));
    } else if (line.parts[0].kind == Node::Kind::method) {
      assignments_.call_method(line.parts[0], body);
    } else {
      call(line.parts[0], body);
    }
  }

  Statement statement(const Node& line) {
    const std::string& word = line.text;
    const auto with = [&](Verb verb, Type type, std::string_view what) {
      return Statement{verb, line.place, operands(checker_.check(line.parts[0], type, what)), {}};
    };
    if (word == "if") return branch(line);
    if (word == "for") return loop(line);
    if (word == "repeat") return repeat(line);
    if (word == "roll") return roll(line);
    if (word == "say") return {Verb::say, line.place, checker_.text(line.parts[0]), {}};
    if (word == "prefer") return with(Verb::prefer, {}, "a preference");
    if (word == "require") return with(Verb::require, boolean_type, "what follows 'require'");
    if (word == "return")
      throw Fault("only a function has 'return'; 'require' rejects a move, and 'break' ends a loop");
    if (word == "break") {
      if (!in_loop_) throw Fault("this 'break' is in no loop");
      return {Verb::leave, line.place, {}, {}};
    }
    if (word == "cost") {
      if (model_.is_game) throw Fault("only a puzzle's moves have a cost, and this is a game");
      return with(Verb::cost, {}, "a cost");
    }
    if (!model_.is_game) throw Fault(fmt::format("only a game has {}, and this is a puzzle", quote(word)));
    return word == "score" ? score(line) : Statement{Verb::again, line.place, {}, {}};
  }

  /// Its name lasts to the end of the block, as that of a `let` does.
  Statement roll(const Node& line) {
    checker_.model().has_chance = true;
    Expr each = checker_.bind(line.parts[0]);
    Expr weight = line.parts.size() > 1 ? checker_.check(line.parts[1], {}, "a weight")
                                        : ExpressionChecker::integer(1, line.place);
    Expr name = ExpressionChecker::constant(checker_.intern(line.parts[0].text), {Kind::string}, line.place);
    return {Verb::roll, line.place, operands(std::move(each), std::move(weight), std::move(name)), {}};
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

  Block loop_body(const Node& group) {
    const bool outside = std::exchange(in_loop_, true);
    Block body = block(group);
    in_loop_ = outside;
    return body;
  }

  Statement loop(const Node& line) {
    Statement statement{Verb::loop, line.place, operands(checker_.bind(line.parts[0])), {}};
    statement.bodies.push_back(loop_body(line.parts[1]));
    scope_.drop_to(statement.args[0].slot);
    return statement;
  }

  /// The values of all that the statements may change, beyond their own locals.
  std::vector<Expr> changed_by(const Block& body, Place place) {
    std::set<std::size_t> variables;
    std::map<std::size_t, Expr> locals;
    for_each_statement(body, [&](const Statement& statement) {
      const std::size_t targets =
          statement.verb == Verb::swap ? 2 : std::size_t{statement.verb == Verb::assign ? 1U : 0U};
      for (const Expr& target : std::span(statement.args).first(targets)) {
        if (target.op == Op::read) variables.insert(target.slot);
        if (target.op == Op::local && target.slot < scope_.locals()) locals.emplace(target.slot, target);
      }
    });
    std::vector<Expr> values;
    for (const std::size_t slot : variables) {
      const Variable& variable = model_.variables[slot];
      for (Int element = 0; element < std::ssize(variable.ranges); ++element) {
        checker_.evaluator().spend(16);
        values.push_back(
            checker_.make(Op::read, variable.type, place, {ExpressionChecker::integer(element, place)}, slot));
      }
    }
    for (auto& [slot, local] : locals) values.push_back(std::move(local));
    return values;
  }

  /// A loop over the rounds, which keeps what its body may change and is left once all that is as it was.
  Statement repeat(const Node& line) {
    const Place place = line.place;
    Expr limit = ExpressionChecker::integer(default_rounds, place);
    if (line.parts.size() > 1) limit = checker_.check(line.parts[1], {}, "a limit");
    if (limit.lowest_local != SIZE_MAX || checker_.constant_value(limit, "a limit").number() < 1)
      throw Fault("a limit is a constant of 1 or more", limit.place);
    const std::size_t lets = assignments_.lets_so_far();
    const std::vector<Expr> watched = changed_by(loop_body(line.parts[0]), place);
    assignments_.go_back_to(lets);

    Expr rounds = checker_.build(Op::range, integer_type.list(), ExpressionChecker::integer(1, place), limit);
    Statement loop{Verb::loop, place, operands(checker_.each(std::move(rounds), "")), {{}}};
    Block& body = loop.bodies[0];
    const Expr round = checker_.make(Op::local, {}, place, {}, loop.args[0].slot);
    std::vector<Expr> same;
    same.reserve(watched.size());
    for (const Expr& value : watched)
      same.push_back(checker_.build(Op::equal, boolean_type, assignments_.keep(value, body), value));
    const bool outside = std::exchange(in_loop_, true);
    add_lines(line.parts[0], body);
    in_loop_ = outside;
    body.push_back({Verb::branch,
                    place,
                    operands(checker_.logic(Op::both, place, std::move(same))),
                    {{{Verb::leave, place, {}, {}}}}});
    const std::string cause = fmt::format("this loop still changes something after {}; 'repeat limit N:' allows more",
                                          counted(static_cast<std::uint64_t>(limit.value.number()), "round"));
    assignments_.keep(checker_.ensure(checker_.build(Op::less, boolean_type, round, limit), round, cause, place), body);
    scope_.drop_to(round.slot);
    return loop;
  }

  Statement score(const Node& line) {
    Expr gain = for_mover(checker_, checker_.check(line.parts[0], {}, "a score"));
    const Expr points = read_points(checker_, line.place);
    return {Verb::assign, line.place, operands(points, checker_.build(Op::add, {}, points, std::move(gain))), {}};
  }

  void call(const Node& node, Block& body) {
    const Global* global = node.kind == Node::Kind::call ? scope_.global(node.parts[0].text) : nullptr;
    if (global == nullptr || global->role != Global::Role::function || !is_procedure(*global->definition)) {
      checker_.check(node);
      throw Fault("this has a value and changes nothing; assign it, or write 'require' before a condition", node.place);
    }
    const std::vector<Node>& parameters = global->definition->parts[1].parts;
    need_arguments(node, parameters.size());
    std::vector<Expr> args;
    for (std::size_t i = 1; i < node.parts.size(); ++i)
      args.push_back(assignments_.keep(checker_.check(node.parts[i]), body));
    std::size_t slots = 0;
    try {
      const Scope::Inside inside(scope_, global->order, true);
      for (std::size_t i = 0; i < args.size(); ++i) scope_.bind({parameters[i].text, args[i].type, {}, args[i]});
      const bool outside = std::exchange(in_loop_, false);
      add_lines(global->definition->parts[2], body);
      in_loop_ = outside;
      slots = scope_.locals();
    } catch (const Fault&) {
      rethrow_from_call(model_, node);
    }
    // Its locals are in the caller's block, so they keep their slots to the end of that.
    while (scope_.locals() < slots) scope_.bind({});
  }

  const Model& model_;
  ExpressionChecker& checker_;
  Scope& scope_;
  AssignmentChecker assignments_;
  bool in_loop_ = false;
};

}  // namespace

std::vector<Statement> check_body(ExpressionChecker& checker, const Node& block) {
  return BodyChecker(checker).check(block);
}

}  // namespace ramify::rules

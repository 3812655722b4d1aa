#include "ir/lower/moves.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>

#include "rules/analyse/writes.hpp"

namespace ramify::ir {
namespace {

using rules::Statement;
using Verb = Statement::Verb;
using Parameters = std::vector<const Expr*>;

/// With the constant lists outside a loop over a set, a guard such as `c + d in S` becomes a mask for all its cells.
Parameters parameters_of(const rules::Rule& rule, Order order) {
  Parameters parameters;
  for (const Expr& parameter : rule.parameters) parameters.push_back(&parameter);
  auto set = parameters.rbegin();
  while (set != parameters.rend() && (*set)->args[0].is_constant() && (*set)->args[0].type.is_list()) ++set;
  if (order == Order::quickest && set != parameters.rend() && (*set)->args[0].type.is(rules::Kind::cells) &&
      !conjuncts(rule.guard).empty() && is_maskable(conjuncts(rule.guard)[0], (*set)->slot)) {
    std::rotate(parameters.rbegin(), set, std::next(set));
  }
  return parameters;
}

bool may_stop(const Statement& statement) {
  return statement.verb == Verb::require || statement.verb == Verb::leave ||
         std::ranges::any_of(statement.bodies, [](const auto& body) { return std::ranges::any_of(body, may_stop); });
}

bool rolls(const Statement& statement) {
  return statement.verb == Verb::roll ||
         std::ranges::any_of(statement.bodies, [](const auto& body) { return std::ranges::any_of(body, rolls); });
}

/// Whether it may leave the loop around it.
bool may_leave(const Statement& statement) {
  const auto any_leaves = [](const auto& body) { return std::ranges::any_of(body, may_leave); };
  return statement.verb == Verb::leave ||
         (statement.verb == Verb::branch && std::ranges::any_of(statement.bodies, any_leaves));
}

/// What statements assign to.
struct Targets {
  void add(const Statement& statement, bool in_loop = false) {
    const std::size_t count = (statement.verb == Verb::swap ? 2U : 0U) + (statement.verb == Verb::assign ? 1U : 0U);
    for (const Expr& target : std::span(statement.args).first(count)) {
      if (target.op == rules::Op::read) ++writes[target.slot];
      if (target.op == rules::Op::read && in_loop && target.args[0].reads_position)
        written_in_loops.insert(target.slot);
      if (target.op == rules::Op::local && !own.contains(target.slot)) locals.insert(target.slot);
    }
    if (statement.verb == Verb::let) own.insert(statement.args[0].slot);
    for (const auto& body : statement.bodies) {
      for (const Statement& inner : body) add(inner, in_loop || statement.verb == Verb::loop);
    }
  }

  std::map<std::size_t, std::size_t> writes;  ///< By variable.
  std::set<std::size_t> written_in_loops;     ///< At an index that the position gives.
  std::set<std::size_t> locals;               ///< Those from outside.
  std::set<std::size_t> own;
};

class RuleLowering {
 public:
  RuleLowering(Expressions& code, const rules::Rule& rule, bool unpacks_arrays)
      : code_(code), rule_(rule), writes_(writes_of(code.model, rule)) {
    Targets targets;
    for (const Statement& statement : rule.body) targets.add(statement);
    for (const auto& [variable, count] : targets.writes) {
      const rules::Variable& declared = code.model.variables[variable];
      const bool passes_through =
          declared.type.is(rules::Kind::cells) ? count > 1 : writes_[variable].may_stray || rule.may_reject();
      // Through the key, each of many writes would wait for the one before.
      const bool is_busy_pair = code.state.is_pair(variable) && targets.written_in_loops.contains(variable);
      if (is_busy_pair || (passes_through && (unpacks_arrays || !declared.is_array))) unpacked_.push_back(variable);
      if (declared.distinct && !writes_[variable].only_permutes) distinct_.push_back(variable);
    }
  }

  /// A test goes outside the loops that it does not read, if their domains are constant and so cannot fault.
  void loops(std::span<const Expr* const> parameters, std::span<const Expr> tests) {
    if (parameters.empty()) {
      code_.where(tests, {}, [&] { make(); });
      return;
    }
    const auto inner = parameters.subspan(1);
    const auto waits = [&](const Expr& test) {
      return std::ranges::any_of(
          inner, [&](const Expr* each) { return !each->args[0].is_constant() || reads_local(test, each->slot); });
    };
    const auto ready = static_cast<std::size_t>(std::ranges::find_if(tests, waits) - tests.begin());
    std::size_t weight = this->weight(rule_.body) + code_.weight(rule_.guard) + 10;
    for (std::size_t i = inner.size(); i-- > 0;) weight = code_.weight(*inner[i], weight);
    code_.for_each(*parameters[0], tests.first(ready), {{}, nullptr, weight},
                   [&] { loops(inner, tests.subspan(ready)); });
  }

 private:
  std::size_t weight(const std::vector<Statement>& body) {
    std::size_t total = 0;
    for (const Statement& statement : body) {
      if (statement.verb == Verb::say) continue;
      std::size_t inner = 4;
      for (const auto& block : statement.bodies) inner += weight(block);
      for (const Expr& arg : statement.args)
        inner = arg.op == rules::Op::each ? code_.weight(arg, inner) : inner + code_.weight(arg);
      total += inner;
    }
    return total;
  }

  void make() {
    const Scalar mark = code_.lists.top;
    cost_ = 1;
    again_ = prefer_ = stopped_ = rejected_ = 0;
    for (const std::size_t variable : unpacked_) code_.state.unpack(variable);
    if (std::ranges::any_of(rule_.body, rolls)) {
      run_outcomes(rule_.body, {[&] { finish(); }, {}});
    } else {
      run(rule_.body, {}, [&] { finish(); });
    }
    code_.state.reset();
    code_.lists.top = mark;
  }

  void finish() {
    for (const std::size_t variable : unpacked_) code_.state.repack(variable);
    for (const std::size_t variable : distinct_) code_.state.check_distinct(variable);
    if (code_.model.is_game) code_.state.pass_turn(!again_);
    std::vector<Scalar> child{cost_, again_, prefer_, -1, odds_.weight, odds_.total, odds_.first};
    child.insert(child.end(), code_.state.key().begin(), code_.state.key().end());
    code_.builder.emit(std::move(child));
  }

  /// What a branch or a loop may change. Unpacked values and locals forget all but their words, as they must before
  /// each of its blocks and after it.
  Carried changed_by(const Statement& statement) {
    Targets targets;
    targets.add(statement);
    Carried carried{&cost_, &again_, &prefer_, &stopped_, &rejected_};
    std::vector<std::size_t> variables;
    variables.reserve(targets.writes.size());
    for (const auto& [variable, count] : targets.writes) variables.push_back(variable);
    code_.state.carry(variables, carried);
    bool keeps_lists = false;
    for (const std::size_t slot : targets.locals) {
      std::ranges::copy(code_.local(slot).carried(), std::back_inserter(carried));
      keeps_lists = keeps_lists || std::holds_alternative<List>(code_.local(slot));
    }
    if (keeps_lists) carried.push_back(&code_.lists.top);
    return carried;
  }

  /// Runs `then` after the statements, unless one of them stops the rest.
  void run(std::span<const Statement> body, const Carried& carried, const Builder::Body& then) {
    for (; !body.empty(); body = body.subspan(1)) {
      run(body[0]);
      if (stopped_ == 0) continue;
      code_.builder.when(!stopped_, carried, [&] {
        stopped_ = rejected_ = 0;
        run(body.subspan(1), carried, then);
      });
      return;
    }
    then();
  }

  void run_block(const Statement& owner, std::size_t block, const Carried& carried) {
    const Scalar mark = code_.lists.top;
    changed_by(owner);
    rejected_ = 0;
    run(owner.bodies[block], carried, [] {});
    changed_by(owner);
    if (std::ranges::find(carried, &code_.lists.top) == carried.end()) code_.lists.top = mark;
  }

  void branch(const Statement& statement, std::size_t side, const Carried& carried) {
    if (side == statement.args.size()) {
      if (side < statement.bodies.size()) run_block(statement, side, carried);
      return;
    }
    const Scalar mark = code_.lists.top;
    const Scalar truth = code_.number(statement.args[side]);
    code_.lists.top = mark;
    code_.builder.when(
        truth, carried, [&] { run_block(statement, side, carried); }, [&] { branch(statement, side + 1, carried); });
  }

  // A roll is a loop around the rest of its move, so the branches and loops around a roll never join again: each way
  // through them has its own copy of what follows.

  struct Rest {
    Builder::Body after_block;
    Builder::Body after_loop;
  };

  /// Runs `body`, and puts back all that it changed.
  void apart(const Builder::Body& body) {
    std::map<std::size_t, Lowered> locals;
    rules::for_each_statement(rule_.body, [&](const Statement& statement) {
      if (statement.verb == Verb::let || statement.verb == Verb::loop || statement.verb == Verb::roll)
        locals.emplace(statement.args[0].slot, code_.local(statement.args[0].slot));
    });
    const std::tuple before(cost_, again_, prefer_, odds_, code_.lists.top);
    const State::Saved state = code_.state.save();
    stopped_ = rejected_ = 0;
    body();
    std::tie(cost_, again_, prefer_, odds_, code_.lists.top) = before;
    code_.state.restore(state);
    for (const auto& [slot, value] : locals) code_.local(slot) = value;
  }

  void run_outcomes(std::span<const Statement> body, const Rest& rest) {
    const auto plain = static_cast<std::size_t>(
        std::ranges::find_if(body, [](const Statement& one) { return rolls(one) || may_leave(one); }) - body.begin());
    run(body.first(plain), {}, [&] {
      if (plain == body.size()) {
        rest.after_block();
        return;
      }
      const Statement& statement = body[plain];
      const Rest inner{[&] { run_outcomes(body.subspan(plain + 1), rest); }, rest.after_loop};
      if (statement.verb == Verb::roll) roll(statement, inner.after_block);
      if (statement.verb == Verb::branch) fork(statement, 0, inner);
      if (statement.verb == Verb::loop) unroll(statement, inner.after_block);
      if (statement.verb == Verb::leave) rest.after_loop();
    });
  }

  void fork(const Statement& branch, std::size_t side, const Rest& rest) {
    const auto take = [&] {
      side < branch.bodies.size() ? run_outcomes(branch.bodies[side], rest) : rest.after_block();
    };
    if (side == branch.args.size()) {
      take();
      return;
    }
    code_.builder.when(
        code_.number(branch.args[side]), {}, [&] { apart(take); },
        [&] { apart([&] { fork(branch, side + 1, rest); }); });
  }

  /// A loop that rolls needs a short list whose greatest length is known.
  void unroll(const Statement& loop, const Builder::Body& then) {
    constexpr Int longest_rolling_loop = 16;
    const Expr& each = loop.args[0];
    const Lowered rounds = code_.lower(each.args[0]);
    if (!each.args[0].type.is_list() || rounds.list().size.range().high > longest_rolling_loop) throw NotLowered();
    const List& items = rounds.list();
    const std::function<void(Int)> from = [&](Int at) {
      const auto run_round = [&] {
        code_.local(each.slot) = code_.lists.item(items, at, each.type);
        run_outcomes(loop.bodies[0], {[&] { from(at + 1); }, then});
      };
      const Scalar goes_on = at < items.size.range().high ? less(at, items.size) : 0;
      code_.builder.when(goes_on, {}, [&] { apart(run_round); }, [&] { apart(then); });
    };
    from(0);
  }

  void roll(const Statement& statement, const Builder::Body& then) {
    Builder& builder = code_.builder;
    const Expr& each = statement.args[0];
    const auto share = [&] { return checked::at_least(builder, code_.number(statement.args[1]), 0); };
    Scalar sum = 0;
    code_.for_each(each, {}, {{&sum}, nullptr, code_.weight(statement.args[1]) + 2},
                   [&] { sum = checked::add(builder, sum, share()); });
    const Scalar total = checked::multiply(builder, odds_.total, checked::at_least(builder, sum, 1));
    Scalar first = odds_.first;
    code_.for_each(each, {}, {{&first}, nullptr, 8 * weight(rule_.body)}, [&] {
      const Scalar own = share();
      const Odds odds{odds_.weight * own, total, first};
      first = first & equal(own, 0);
      builder.when(unequal(own, 0), {}, [&] {
        apart([&] {
          odds_ = odds;
          then();
        });
      });
    });
  }

  Scalar element_of(const Expr& target) { return target.op == rules::Op::read ? code_.number(target.args[0]) : 0; }

  Lowered load(const Expr& target, Scalar element) {
    return target.op == rules::Op::read ? code_.state.read(target.slot, element) : code_.local(target.slot);
  }

  void store(const Expr& target, Scalar element, const Lowered& value) {
    if (target.op == rules::Op::read) {
      code_.state.write(target.slot, element, value);
    } else {
      assign(code_.local(target.slot), code_.lists.stored(value));
    }
  }

  void run(const Statement& statement) {
    const std::vector<Expr>& args = statement.args;
    switch (statement.verb) {
      case Verb::let:
        code_.local(args[0].slot) = code_.lists.stored(code_.lower(args[1]));
        break;
      case Verb::assign: {
        const Lowered value = code_.lower(args[1]);
        store(args[0], element_of(args[0]), value);
        break;
      }
      case Verb::swap: {
        const std::array elements{element_of(args[0]), element_of(args[1])};
        const std::array values{load(args[0], elements[0]), load(args[1], elements[1])};
        store(args[0], elements[0], values[1]);
        store(args[1], elements[1], values[0]);
        break;
      }
      case Verb::branch:
        branch(statement, 0, changed_by(statement));
        break;
      case Verb::loop: {
        const Loop loop{changed_by(statement), may_stop(statement) ? &stopped_ : nullptr, weight(statement.bodies[0])};
        code_.for_each(args[0], {}, loop, [&] {
          stopped_ = 0;
          run_block(statement, 0, loop.carried);
        });
        stopped_ = rejected_ = may_stop(statement) ? rejected_ : 0;
        break;
      }
      case Verb::require:
        stopped_ = rejected_ = !code_.number(args[0]);
        break;
      case Verb::leave:
        stopped_ = 1;
        break;
      case Verb::cost:
        cost_ = checked::at_least(code_.builder, code_.number(args[0]), 0);
        break;
      case Verb::prefer:
        prefer_ = code_.number(args[0]);
        break;
      case Verb::again:
        again_ = 1;
        break;
      case Verb::say:
      case Verb::roll:
        break;
    }
  }

  struct Odds {
    Scalar weight = 1;
    Scalar total = 1;
    Scalar first = 1;
  };

  Expressions& code_;
  const rules::Rule& rule_;
  std::vector<rules::Writes> writes_;
  std::vector<std::size_t> unpacked_;
  std::vector<std::size_t> distinct_;
  Scalar cost_;
  Scalar again_;
  Scalar prefer_;
  Odds odds_;
  Scalar stopped_;  ///< The rest of the innermost loop is skipped, or of the move if it is rejected.
  Scalar rejected_;
};

}  // namespace

void lower_moves(Expressions& code, Order order, bool unpacks_arrays) {
  for (const rules::Rule& rule : code.model.rules)
    RuleLowering(code, rule, unpacks_arrays).loops(parameters_of(rule, order), conjuncts(rule.guard));
}

bool has_quicker_order(const rules::Model& model) {
  return !model.has_chance && std::ranges::any_of(model.rules, [](const rules::Rule& rule) {
    return parameters_of(rule, Order::quickest) != parameters_of(rule, Order::declared);
  });
}

}  // namespace ramify::ir

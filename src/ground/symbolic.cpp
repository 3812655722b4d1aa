#include "ground/symbolic.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "rules/interpret/apply.hpp"

namespace ramify::rules {
namespace {

bool is_simple(const Term& term) { return is_known(term) || term->form == Form::table; }
bool is_false(const Term& term) { return is_known(term) && !term->values[0].truth(); }

/// No value of a numeric term is further from zero than this.
double magnitude(const Term& term) {
  double most = is_simple(term) ? 0 : 1;
  for (std::size_t i = 0; i < term->values.size(); ++i) {
    const double value = std::abs(static_cast<double>(term->values[i].number()));
    most = term->form == Form::sum ? most + (value * magnitude(term->parts[i])) : std::max(most, value);
  }
  return most;
}

/// Whether all the terms are known or tables of one var.
bool share_an_var(const std::vector<Term>& terms) {
  std::optional<std::size_t> var;
  for (const Term& term : terms) {
    if (is_known(term)) continue;
    if (term->form != Form::table || var.value_or(term->var) != term->var) return false;
    var = term->var;
  }
  return true;
}

/// Puts a value back when it goes out of scope.
template <class T>
class Replaced {
 public:
  Replaced(T& place, T value) : place_(place), saved_(std::exchange(place, std::move(value))) {}
  Replaced(const Replaced&) = delete;
  Replaced& operator=(const Replaced&) = delete;
  ~Replaced() { place_ = std::move(saved_); }

 private:
  T& place_;
  T saved_;
};

}  // namespace

Symbolic::Symbolic(const Model& model, Allowance allowance)
    : model_(model), cases_(model, allowance), position_(&cases_.unknown_position()) {}

Term& Symbolic::local(std::size_t slot) {
  if (locals_.size() <= slot) locals_.resize(slot + 1);
  return locals_[slot];
}

Term Symbolic::evaluate(const std::vector<Term>& position, const Expr& expr) {
  const Replaced looking(position_, &position);
  const Replaced frame(locals_, {});
  return evaluate(expr);
}

Term Symbolic::evaluate(const Expr& expr) {
  cases_.spend(1);
  const bool recurs = expr.reads_position && expr.lowest_local == SIZE_MAX && expr.op != Op::read &&
                      position_ == &cases_.unknown_position();
  if (!recurs) return evaluate_afresh(expr);
  Term term = cases_.recall(expr);
  if (!term) cases_.remember(expr, term = evaluate_afresh(expr));
  return term;
}

Term Symbolic::evaluate_afresh(const Expr& expr) {
  const auto is_true = [&](const Expr& arg) { return holds(arg); };
  switch (expr.op) {
    case Op::constant:
      return known(expr.value);
    case Op::local:
      return locals_[expr.slot];
    case Op::read: {
      const auto element = static_cast<std::size_t>(cases_.settle(evaluate(expr.args[0])).number());
      return (*position_)[model_.variables[expr.slot].first + element];
    }
    case Op::mover:
      return position_->back();
    case Op::call:
      return call(expr);
    case Op::both:
      return truth(std::ranges::all_of(expr.args, is_true));
    case Op::either:
      return truth(std::ranges::any_of(expr.args, is_true));
    case Op::choose:
      return evaluate(expr.args[holds(expr.args[0]) ? 1 : 2]);
    case Op::let:
      for (std::size_t i = 0; i < expr.args.size(); ++i) local(expr.slot + i) = evaluate(expr.args[i]);
      return locals_[expr.slot + expr.args.size() - 1];
    case Op::reduce:
      return expr.reduction == Reduction::sum || expr.reduction == Reduction::unite ? accumulate(expr) : reduce(expr);
    default:
      return operate(expr);
  }
}

/// Cases that did not overlap would have to say how each earlier alternative fails.
void Symbolic::for_each_case(const Expr& condition, const std::function<void()>& visit) {
  const Expr& expr = without_calls(model_, condition);
  if (expr.op == Op::either) {
    for (const Expr& part : expr.args) for_each_case(part, visit);
    return;
  }
  cases_.each([&] {
    if (expr.op != Op::reduce || expr.reduction != Reduction::any) {
      if (assume(expr) && cases_.is_possible()) visit();
      return;
    }
    run_clauses(expr, 1, truth(true), true, [&](const Term& when) {
      const Replaced frame(locals_, locals_);
      cases_.each([&] {
        if (cases_.assume(when, true)) for_each_case(expr.args[0], visit);
      });
      return true;
    });
  });
}

bool Symbolic::assume(const Expr& condition) {
  std::vector<Order> pending;
  return assume(condition, true, pending) && cases_.impose(pending);
}

bool Symbolic::assume(const Expr& expr, bool wanted, std::vector<Order>& pending) {
  const auto assume_part = [&](const Expr& part) { return assume(part, wanted, pending); };
  if (expr.op == Op::negation) return assume(expr.args[0], !wanted, pending);
  if (expr.op == (wanted ? Op::both : Op::either)) return std::ranges::all_of(expr.args, assume_part);
  if (expr.op == Op::reduce && expr.reduction == (wanted ? Reduction::all : Reduction::any))
    return assume_each(expr, wanted, pending);
  if (expr.op == Op::call) {
    const Replaced frame(locals_, arguments(expr));
    return assume_part(model_.functions[expr.slot].body);
  }
  if (expr.op == Op::less && expr.args[0].op == Op::read && expr.args[1].op == Op::read) {
    const std::vector<Term> sides = arguments(expr);
    if (std::ranges::none_of(sides, is_known)) {
      const std::size_t slot = expr.args[0].slot;
      const bool differ = model_.variables[slot].distinct && expr.args[1].slot == slot && sides[0] != sides[1];
      pending.push_back(wanted ? Order{sides[0], sides[1], true} : Order{sides[1], sides[0], differ});
      return true;
    }
  }
  return cases_.impose(std::exchange(pending, {})) && cases_.assume(evaluate(expr), wanted);
}

/// Where the items of a set are tested by what they are alone, those that fail must be absent, which splits nothing.
bool Symbolic::assume_each(const Expr& expr, bool wanted, std::vector<Order>& pending) {
  const Expr& test = expr.args[0];
  return run_clauses(expr, 1, truth(true), !test.reads_position, [&](const Term& when) {
    if (is_known(when)) return assume(test, wanted, pending);
    return holds(test) == wanted || cases_.assume(when, false);
  });
}

std::vector<Term> Symbolic::arguments(const Expr& expr) {
  std::vector<Term> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(evaluate(arg));
  return args;
}

Term Symbolic::call(const Expr& expr) {
  const Replaced frame(locals_, arguments(expr));
  return evaluate(model_.functions[expr.slot].body);
}

Term Symbolic::operate(const Expr& expr) {
  std::vector<Term> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(cases_.simplify(evaluate(arg)));
  return operate(expr, std::move(args));
}

/// An item at a time, so that the first difference ends a case.
Term Symbolic::compare_lists(const Expr& equal, const Term& a, const Term& b) {
  const auto size = [](const Term& list) { return is_known(list) ? list->values[0].size() : std::ssize(list->parts); };
  const auto item = [&](const Term& list, Int at) {
    return is_known(list) ? known(list->values[0][at]) : cases_.simplify(list->parts[static_cast<std::size_t>(at)]);
  };
  bool same = size(a) == size(b);
  for (Int at = 0; same && at < size(a); ++at) same = cases_.settle(operate(equal, {item(a, at), item(b, at)})).truth();
  return truth(same);
}

Term Symbolic::is_member(const Expr& member, const Term& item, const Term& list) {
  Expr equal;
  equal.op = Op::equal;
  equal.args.resize(2);
  equal.args[0].type = equal.args[1].type = member.args[0].type;
  std::vector<Term> differences;
  differences.reserve(list->parts.size());
  for (const Term& part : list->parts)
    differences.push_back(compound(Form::negation, {operate(equal, {cases_.simplify(part), item})}));
  return cases_.negate(compound(Form::conjunction, std::move(differences)));
}

Term Symbolic::compare_count(const Expr& expr, const std::vector<Term>& args) {
  const auto is = [](const Term& term, Int number) { return is_known(term) && term->values[0] == number; };
  const bool is_positive = expr.op == Op::less && is(args[0], 0);
  const bool is_zero = (expr.op == Op::equal && is(args[1], 0)) || (expr.op == Op::less && is(args[1], 1));
  if (!is_positive && !is_zero) return nullptr;
  const TermNode& sum = *args[is_zero ? 0 : 1];
  if (sum.form != Form::sum) return nullptr;
  std::vector<Term> zeros;
  for (std::size_t i = 0; i < sum.parts.size(); ++i) {
    if (is_false(sum.parts[i])) continue;
    if (sum.values[i].number() <= 0 || !sum.parts[i]->ones) return nullptr;
    zeros.push_back(compound(Form::negation, {sum.parts[i]}));
  }
  const Term none = compound(Form::conjunction, std::move(zeros));
  return is_zero ? none : cases_.negate(none);
}

/// Null for an operation that cannot be done an item at a time.
Term Symbolic::operate_on_lists(const Expr& expr, const std::vector<Term>& args) {
  if (expr.op == Op::list) return compound(Form::list, args);
  if (expr.op == Op::item && args[0]->form == Form::list) {
    const Int at = cases_.settle(args[1]).number();
    if (at < 0 || at >= std::ssize(args[0]->parts)) throw Fault("the index is out of range");
    return args[0]->parts[static_cast<std::size_t>(at)];
  }
  const auto is_listed = [](const Term& term) {
    return term->form == Form::list || (is_known(term) && term->values[0].is_list());
  };
  if (expr.op == Op::equal && std::ranges::all_of(args, is_listed)) return compare_lists(expr, args[0], args[1]);
  return expr.op == Op::member && args[1]->form == Form::list ? is_member(expr, args[0], args[1]) : nullptr;
}

Term Symbolic::operate(const Expr& expr, std::vector<Term> args) {
  if (expr.op == Op::equal && is_known(args[1])) {
    if (Term equation = cases_.equate(args[0], args[1]->values[0])) return equation;
  }
  if (share_an_var(args)) return tabulate(expr, std::move(args));
  if (expr.op == Op::negation) return cases_.negate(args[0]);
  if (expr.op == Op::add || expr.op == Op::subtract) return add(args[0], expr.op == Op::add ? 1 : -1, args[1]);
  if (expr.op == Op::multiply && is_known(args[0])) return add(truth(false), args[0]->values[0].number(), args[1]);
  if (expr.op == Op::multiply && is_known(args[1])) return add(truth(false), args[1]->values[0].number(), args[0]);
  if (Term term = operate_on_lists(expr, args)) return term;
  if (Term term = compare_count(expr, args)) return term;
  if (Term term = operate_on_sets(expr, args)) return term;
  for (Term& arg : args) {
    if (!is_simple(arg)) arg = known(cases_.settle(arg));
  }
  // A var that the case has narrowed already is likely to be asked about again, as `b` is in `a[i] != b for i`.
  for (Term& arg : args) {
    const bool is_narrowed = !is_known(arg) && cases_.allowed(arg->var) != cases_.vars()[arg->var].codes;
    if (is_narrowed && !share_an_var(args)) arg = known(cases_.settle(arg));
  }
  for (std::size_t i = 0; !share_an_var(args); ++i) args[i] = known(cases_.settle(args[i]));
  return tabulate(expr, std::move(args));
}

Term Symbolic::tabulate(const Expr& expr, std::vector<Term> args) {
  const auto value_of = [&](std::size_t code) {
    std::vector<Value> values;
    for (const Term& arg : args) {
      values.push_back(arg->values[is_known(arg) ? 0 : code]);
      cases_.spend(values.back().is_list() && expr.op == Op::join ? static_cast<std::uint64_t>(values.back().size())
                                                                  : 0);
    }
    return apply(model_, expr, values);
  };
  const auto table = std::ranges::find_if_not(args, is_known);
  return table == args.end() ? known(value_of(0)) : cases_.tabulate((*table)->var, value_of);
}

/// `a + factor * b`, left unsettled, where it is certain not to overflow.
Term Symbolic::add(const Term& a, Int factor, const Term& b) {
  if (magnitude(a) > 1e12 || std::abs(static_cast<double>(factor)) * (1 + magnitude(b)) > 1e12) throw TooHard();
  std::vector<Term> parts;
  std::vector<Value> factors;
  for (const auto& [term, times] : {std::pair(a, Int{1}), std::pair(b, factor)}) {
    const bool is_sum = term->form == Form::sum;
    for (std::size_t i = 0; i < (is_sum ? term->parts.size() : 1); ++i) {
      const Term& part = is_sum ? term->parts[i] : term;
      if (is_false(part)) continue;
      parts.push_back(part);
      factors.emplace_back(is_sum ? times * term->values[i].number() : times);
    }
  }
  cases_.spend(parts.size() / 8);
  return compound(Form::sum, std::move(parts), std::move(factors));
}

std::vector<Term> Symbolic::bits_of(const Term& set) {
  cases_.spend(model_.board.places() / 8);
  if (set->form == Form::cells) return set->parts;
  std::vector<Term> bits(model_.board.places(), truth(false));
  const Value cells = cases_.settle(set);
  for (const std::size_t place : cells.cells().places()) bits[place] = truth(true);
  return bits;
}

Term Symbolic::disjoin(const Term& a, const Term& b) {
  if (is_known(a)) return is_false(a) ? b : a;
  if (is_known(b)) return is_false(b) ? a : b;
  return cases_.negate(cases_.conjoin(cases_.negate(a), cases_.negate(b)));
}

/// Null for an operation that cannot be done a cell at a time.
Term Symbolic::operate_on_sets(const Expr& expr, const std::vector<Term>& args) {
  const Board& board = model_.board;
  if (expr.op == Op::has) {
    const Point cell = cases_.settle(args[0]).point();
    if (!board.contains(cell)) return truth(false);
    if (args[1]->form == Form::cells) return args[1]->parts[board.place(cell)];
    return truth(cases_.settle(args[1]).cells().contains(board.place(cell)));
  }
  if (expr.op == Op::first && args[0]->form == Form::cells) {
    const auto first =
        std::ranges::find_if(args[0]->parts, [&](const Term& bit) { return cases_.settle(bit).truth(); });
    if (first == args[0]->parts.end()) throw Fault("the set is empty");
    return known(board.point(static_cast<std::size_t>(first - args[0]->parts.begin())));
  }
  if (expr.op == Op::size) return compound(Form::sum, bits_of(args[0]), std::vector<Value>(board.places(), Int{1}));
  if (expr.op == Op::shift) {
    const Point by = cases_.settle(args[1]).point();
    const std::vector<Term> from = bits_of(args[0]);
    std::vector<Term> bits(board.places(), truth(false));
    for (const std::size_t place : board.cells().places()) {
      const Point to{board.point(place).x + by.x, board.point(place).y + by.y};
      if (board.contains(to)) bits[board.place(to)] = from[place];
    }
    return compound(Form::cells, std::move(bits));
  }
  const bool compares = expr.op == Op::equal && expr.args[0].type.is(Kind::cells);
  return compares || (expr.op >= Op::unite && expr.op <= Op::remove) ? combine_sets(expr, args) : nullptr;
}

Term Symbolic::combine_sets(const Expr& expr, const std::vector<Term>& args) {
  const bool compares = expr.op == Op::equal;
  std::vector<Term> bits = bits_of(args[0]);
  const std::vector<Term> others = bits_of(args[1]);
  const auto without = [&](const Term& a, const Term& b) {
    return is_false(a) ? a : cases_.conjoin(a, cases_.negate(b));
  };
  for (std::size_t place = 0; place < bits.size(); ++place) {
    Term& a = bits[place];
    const Term& b = others[place];
    if (expr.op == Op::unite) {
      a = disjoin(a, b);
    } else if (expr.op == Op::intersect) {
      a = cases_.conjoin(a, b);
    } else {
      a = expr.op == Op::remove ? without(a, b) : disjoin(without(a, b), without(b, a));
    }
    if (compares) a = cases_.negate(a);
  }
  return compound(compares ? Form::conjunction : Form::cells, std::move(bits));
}

bool Symbolic::for_each(const Expr& items, std::size_t slot, const Items& body) {
  const Term domain = evaluate(items);
  const auto visit = [&](Term item, const Term& when) {
    cases_.spend(1);
    local(slot) = std::move(item);
    return is_false(when) || body(when);
  };
  if (domain->form == Form::list) {
    return std::ranges::all_of(domain->parts, [&](const Term& item) { return visit(item, truth(true)); });
  }
  if (items.type.is_list()) {
    const Value list = cases_.settle(domain);
    for (Int at = 0; at < list.size(); ++at) {
      if (!visit(known(list[at]), truth(true))) return false;
    }
    return true;
  }
  const std::vector<Term> bits = bits_of(domain);
  for (std::size_t place = 0; place < bits.size(); ++place) {
    if (!is_false(bits[place]) && !visit(known(model_.board.point(place)), bits[place])) return false;
  }
  return true;
}

/// `lazily`, the clauses' conditions are handed to the body. Otherwise the case is split on each.
bool Symbolic::run_clauses(const Expr& expr, std::size_t clause, const Term& when, bool lazily, const Items& body) {
  if (clause == expr.args.size()) return body(when);
  const auto rest = [&](const Term& condition) {
    const Term both = lazily ? cases_.conjoin(when, condition) : truth(cases_.settle(condition).truth());
    return is_false(both) || run_clauses(expr, clause + 1, both, lazily, body);
  };
  return expr.args[clause].op == Op::each ? for_each(expr.args[clause], rest) : rest(evaluate(expr.args[clause]));
}

/// Sums and unions have a part for every item, so splitting on each would double the cases each time.
Term Symbolic::accumulate(const Expr& expr) {
  const bool sums = expr.reduction == Reduction::sum;
  Term total = truth(false);
  std::vector<Term> bits(sums ? 0 : model_.board.places(), truth(false));
  run_clauses(expr, 1, truth(true), true, [&](const Term& when) {
    const Term item = evaluate(expr.args[0]);
    if (!sums) {
      const bool is_bitwise = item->form == Form::cells;
      const Value cells = is_bitwise ? model_.board.cells() : cases_.settle(item);
      for (const std::size_t place : cells.cells().places())
        bits[place] = disjoin(bits[place], is_bitwise ? cases_.conjoin(when, item->parts[place]) : when);
    } else if (is_known(item)) {
      total = add(total, item->values[0].number(), when);
    } else if (cases_.settle(when).truth()) {
      total = add(total, 1, item);
    }
    return true;
  });
  if (sums) return total;
  const Term set = compound(Form::cells, std::move(bits));
  return std::ranges::all_of(set->parts, is_known) ? known(cases_.settle(set)) : set;
}

Term Symbolic::reduce(const Expr& expr) {
  const Reduction reduction = expr.reduction;
  const bool is_test = reduction == Reduction::any || reduction == Reduction::all;
  std::vector<Term> items;
  const bool ran_out = run_clauses(expr, 1, truth(true), false, [&](const Term& /*when*/) {
    if (is_test) return holds(expr.args[0]) == (reduction == Reduction::all);
    items.push_back(evaluate(expr.args[0]));
    return reduction != Reduction::first;
  });
  if (is_test) return truth(ran_out == (reduction == Reduction::all));
  if (reduction == Reduction::list) return compound(Form::list, std::move(items));
  if (items.empty()) throw Fault("there is nothing to choose from");
  if (reduction == Reduction::first) return items[0];
  std::vector<Int> numbers;
  numbers.reserve(items.size());
  for (const Term& item : items) numbers.push_back(cases_.settle(item).number());
  return known(reduction == Reduction::least ? std::ranges::min(numbers) : std::ranges::max(numbers));
}

void Symbolic::for_each_move(const std::function<void(const Made&)>& visit) {
  Made made;
  for (; made.rule < model_.rules.size(); ++made.rule) {
    cases_.each([&] {
      cases_.settle(cases_.unknown_position().back());
      bind(0, made, visit);
    });
  }
}

void Symbolic::bind(std::size_t bound, Made& made, const std::function<void(const Made&)>& visit) {
  const Rule& rule = model_.rules[made.rule];
  if (bound == 0 && rule.unfilled && fills_in_order_) {
    const bool is_full = for_each(*rule.unfilled, 0, [&](const Term& when) { return !cases_.settle(when).truth(); });
    if (is_full) return;
    locals_[0] = known(cases_.settle(locals_[0]));
    bind(1, made, visit);
    return;
  }
  if (bound < rule.parameters.size()) {
    for_each(rule.parameters[bound], [&](const Term& when) {
      const Term item = locals_[bound];
      cases_.each([&] {
        if (!cases_.settle(when).truth()) return;
        locals_[bound] = known(cases_.settle(item));
        bind(bound + 1, made, visit);
      });
      return true;
    });
    return;
  }
  if (!assume(rule.guard) || !cases_.is_possible()) return;
  made.next = cases_.unknown_position();
  made.cost = 1;
  made.again = false;
  cases_.spend(made.next.size() / 4);
  {
    const Replaced looking(position_, position_);
    if (run(rule.body, made) == Flow::rejected) return;
  }
  if (model_.is_game && !made.again) made.next.back() = truth(!cases_.settle(made.next.back()).truth());
  visit(made);
}

Term& Symbolic::target(const Expr& expr, Made& made) {
  if (expr.op == Op::local) return local(expr.slot);
  const auto element = static_cast<std::size_t>(cases_.settle(evaluate(expr.args[0])).number());
  position_ = &made.next;  // Until the first write, what was recalled of the position still holds.
  return made.next[model_.variables[expr.slot].first + element];
}

Flow Symbolic::run(const std::vector<Statement>& body, Made& made) {
  for (const Statement& statement : body) {
    if (const Flow flow = run(statement, made); flow != Flow::next) return flow;
  }
  return Flow::next;
}

Flow Symbolic::run(const Statement& statement, Made& made) {
  using Verb = Statement::Verb;
  const std::vector<Expr>& args = statement.args;
  switch (statement.verb) {
    case Verb::let:
    case Verb::assign:
      target(args[0], made) = evaluate(args[1]);
      break;
    case Verb::swap: {
      const bool local_first = args[0].op == Op::local;
      Term& one = target(args[local_first ? 1 : 0], made);
      std::swap(one, target(args[local_first ? 0 : 1], made));
      break;
    }
    case Verb::branch: {
      const auto taken = static_cast<std::size_t>(
          std::ranges::find_if(args, [&](const Expr& arg) { return holds(arg); }) - args.begin());
      return taken < statement.bodies.size() ? run(statement.bodies[taken], made) : Flow::next;
    }
    case Verb::loop: {
      Flow flow = Flow::next;
      for_each(args[0], [&](const Term& when) {
        if (cases_.settle(when).truth()) flow = run(statement.bodies[0], made);
        return flow == Flow::next;
      });
      return flow == Flow::rejected ? flow : Flow::next;
    }
    case Verb::require:
      return assume(args[0]) ? Flow::next : Flow::rejected;
    case Verb::leave:
      return Flow::left;
    case Verb::cost:
      made.cost = cases_.settle(evaluate(args[0])).number();
      if (made.cost < 0) throw Fault("the cost is negative");
      break;
    case Verb::again:
      made.again = true;
      break;
    case Verb::roll:
      throw TooHard();
    case Verb::say:
    case Verb::prefer:
      break;
  }
  return Flow::next;
}

}  // namespace ramify::rules

#include "games/formulas.hpp"

#include <algorithm>
#include <utility>

#include "ground/terms.hpp"
#include "rules/interpret/apply.hpp"

namespace ramify::games {

using rules::Expr;
using rules::Flow;
using rules::Op;
using rules::Point;
using rules::Reduction;
using rules::TooHard;

std::vector<Formula> Formulas::any_position() {
  std::vector<Formula> position;
  for (const rules::Variable& variable : model_.variables) {
    if (variable.type.is(rules::Kind::cell)) throw TooHard();
    for (const Range range : variable.ranges) {
      if (variable.holds_numbers()) {
        position.emplace_back(Sum::of(2 * circuit.input(range)));
        continue;
      }
      CellLiterals set(model_.board.places(), never);
      for (const std::size_t place : model_.board.cells().places()) set[place] = 2 * circuit.input({0, 1});
      position.emplace_back(std::move(set));
    }
  }
  return position;
}

void Formulas::for_each_case(const std::function<void()>& work) {
  do {
    next_split_ = 0;
    try {
      work();
    } catch (const rules::Fault&) {  // NOLINT(bugprone-empty-catch): such a position has no value to get wrong
    }
    circuit.forget();
    while (!splits_.empty() && ++splits_.back().first == splits_.back().second) splits_.pop_back();
  } while (!splits_.empty());
  next_split_.reset();
}

std::size_t Formulas::split(std::size_t ways) {
  if (!next_split_) throw TooHard();
  if (*next_split_ == splits_.size()) splits_.emplace_back(0, ways);
  return splits_[(*next_split_)++].first;
}

bool Formulas::assume(Literal literal) {
  tested.merge(circuit.support(Sum::of(literal)));
  return circuit.assume(literal);
}

bool Formulas::decide(Literal literal) {
  const Range known = circuit.range(Sum::of(literal));
  if (known.low == known.high) return known.low != 0;
  const std::size_t way = split(2);
  if (!assume(literal ^ way)) throw rules::Fault("the case cannot arise");
  return way == 0;
}

rules::Value Formulas::settle(const Formula& formula) {
  if (const auto* known = std::get_if<rules::Value>(&formula)) return *known;
  if (const auto* sum = std::get_if<Sum>(&formula)) {
    for (const auto& term : sum->terms) {
      const Range range = circuit.range(term.first);
      if (range.low == range.high) continue;
      tested.merge(circuit.support(Sum::of(2 * term.first)));
      const Int value = range.low + static_cast<Int>(split(static_cast<std::size_t>(range.high - range.low + 1)));
      circuit.narrow(term.first, {value, value});
    }
    return circuit.range(*sum).low;
  }
  if (const auto* set = std::get_if<CellLiterals>(&formula)) {
    rules::CellSet members;
    for (std::size_t place = 0; place < set->size(); ++place) {
      if (decide((*set)[place])) members.insert(place);
    }
    return members;
  }
  std::vector<rules::Value> values;
  for (const Formula& item : std::get<std::vector<Formula>>(formula)) values.push_back(settle(item));
  return values;
}

Sum Formulas::number(const Formula& formula) const {
  const auto* sum = std::get_if<Sum>(&formula);
  return sum != nullptr ? circuit.simplified(*sum) : Sum().plus(std::get<rules::Value>(formula).number());
}

std::optional<Sum> Formulas::try_number(const Expr& expr) {
  const std::optional<std::size_t> outer = std::exchange(next_split_, std::nullopt);
  std::optional<Sum> found;
  try {
    found = number(expr);
  } catch (const TooHard&) {       // NOLINT(bugprone-empty-catch): there is none
  } catch (const rules::Fault&) {  // NOLINT(bugprone-empty-catch): likewise
  }
  next_split_ = outer;
  return found;
}

CellLiterals Formulas::cells(const Formula& formula) const {
  if (const auto* set = std::get_if<CellLiterals>(&formula)) return *set;
  CellLiterals set(model_.board.places(), never);
  for (const std::size_t place : std::get<rules::Value>(formula).cells().places()) set[place] = always;
  return set;
}

Literal Formulas::at(const CellLiterals& set, Point cell) const {
  return model_.board.contains(cell) ? set[model_.board.place(cell)] : never;
}

Formula& Formulas::local(std::size_t slot) {
  if (locals_.size() <= slot) locals_.resize(slot + 1);
  return locals_[slot];
}

Formula& Formulas::target(const Expr& expr) {
  if (expr.op == Op::local) return local(expr.slot);
  return fields[model_.variables[expr.slot].first + static_cast<std::size_t>(settle(evaluate(expr.args[0])).number())];
}

std::vector<Formulas::Item> Formulas::items(const Expr& each) {
  const Formula domain = evaluate(each.args[0]);
  std::vector<Item> found;
  if (const auto* list = std::get_if<std::vector<Formula>>(&domain)) {
    for (const Formula& item : *list) found.emplace_back(item, always);
  } else if (each.args[0].type.is_list()) {
    const auto& known = std::get<rules::Value>(domain);
    circuit.spend(static_cast<std::uint64_t>(known.size()));
    for (Int i = 0; i < known.size(); ++i) found.emplace_back(known[i], always);
  } else {
    const CellLiterals set = cells(domain);
    circuit.spend(set.size() / 4);
    for (std::size_t place = 0; place < set.size(); ++place) {
      if (set[place] != never) found.emplace_back(rules::Value(model_.board.point(place)), set[place]);
    }
  }
  return found;
}

void Formulas::under(Literal when, const std::function<void()>& work) {
  try {
    if (when != never) work();
  } catch (const rules::Fault&) {
    if (when == always) throw;
    throw TooHard();
  }
}

void Formulas::run_clauses(std::span<const Expr> clauses, Literal when, const std::function<void(Literal)>& body) {
  const auto rest = [&](Literal more) {
    const Literal both = circuit.all({when, more});
    under(both, [&] { run_clauses(clauses.subspan(1), both, body); });
  };
  if (clauses.empty()) {
    body(when);
  } else if (clauses[0].op != Op::each) {
    rest(truth(clauses[0]));
  } else {
    for (Item& item : items(clauses[0])) {
      local(clauses[0].slot) = std::move(item.value);
      rest(item.when);
    }
  }
}

Formula Formulas::evaluate(const Expr& expr) {
  circuit.spend(1);
  const auto arguments = [&] {
    std::vector<Formula> args;
    args.reserve(expr.args.size());
    for (const Expr& arg : expr.args) args.push_back(evaluate(arg));
    return args;
  };
  switch (expr.op) {
    case Op::constant:
      return expr.value;
    case Op::local:
    case Op::read:
      return target(expr);
    case Op::mover:
      return rules::Value(Int{mover});
    case Op::call: {
      std::vector<Formula> caller = std::exchange(locals_, arguments());
      Formula result = evaluate(model_.functions[expr.slot].body);
      locals_ = std::move(caller);
      return result;
    }
    case Op::both:
    case Op::either:
      return logic(expr);
    case Op::choose:
      return choose(expr);
    case Op::let:
      for (std::size_t i = 0; i < expr.args.size(); ++i) local(expr.slot + i) = evaluate(expr.args[i]);
      return local(expr.slot + expr.args.size() - 1);
    case Op::reduce:
      return reduce(expr);
    default:
      return operate(expr, arguments());
  }
}

Formula Formulas::logic(const Expr& expr) {
  const Literal flip = expr.op == Op::either ? 1 : 0;
  Literal goes_on = always;
  for (const Expr& arg : expr.args) under(goes_on, [&] { goes_on = circuit.all({goes_on, truth(arg) ^ flip}); });
  return Sum::of(goes_on ^ flip);
}

Formula Formulas::choose(const Expr& expr) {
  const Literal when = truth(expr.args[0]);
  const bool are_numbers = expr.type.is_number() && expr.args[1].is_constant() && expr.args[2].is_constant();
  if (when <= always || !(are_numbers || expr.type.is(rules::Kind::boolean)))
    return evaluate(expr.args[decide(when) ? 1 : 2]);
  if (are_numbers)
    return number(expr.args[2]).plus(Sum::of(when), (number(expr.args[1]) - number(expr.args[2])).constant);
  Literal chosen = never;
  under(when, [&] {
    chosen = circuit.any({circuit.all({when, truth(expr.args[1])}), circuit.all({when ^ 1, truth(expr.args[2])})});
  });
  return Sum::of(chosen);
}

Formula Formulas::reduce(const Expr& expr) {
  const Reduction reduction = expr.reduction;
  std::vector<Literal> truths;
  Sum total;
  CellLiterals united(model_.board.places(), never);
  std::vector<Formula> list;
  const auto take = [&](Literal when) {
    const Formula item = evaluate(expr.args[0]);
    if (reduction == Reduction::any || reduction == Reduction::all) {
      truths.push_back(circuit.all({when, circuit.positive(number(item)) ^ (reduction == Reduction::all ? 1 : 0)}));
    } else if (reduction == Reduction::unite) {
      united = combine(Op::unite, united, combine(Op::intersect, CellLiterals(united.size(), when), cells(item)));
    } else if (reduction == Reduction::sum && number(item).terms.empty()) {
      total = total.plus(Sum::of(when), number(item).constant);
    } else if (decide(when)) {
      reduction == Reduction::sum ? static_cast<void>(total = total.plus(number(item))) : list.push_back(item);
    }
  };
  try {
    run_clauses(std::span(expr.args).subspan(1), always, take);
  } catch (const rules::Fault&) {
    throw TooHard();  // The interpreter may have stopped before it came to that item.
  }
  if (reduction == Reduction::any) return Sum::of(circuit.any(truths));
  if (reduction == Reduction::all) return Sum::of(circuit.any(truths) ^ 1);
  if (reduction == Reduction::unite) return united;
  if (reduction == Reduction::sum) return total;
  if (reduction == Reduction::list) return list;
  if (list.empty()) throw rules::Fault("there is nothing to choose from");
  if (reduction == Reduction::first) return list[0];
  Int best = settle(list[0]).number();
  for (const Formula& item : list)
    best =
        reduction == Reduction::least ? std::min(best, settle(item).number()) : std::max(best, settle(item).number());
  return rules::Value(best);
}

Formula Formulas::operate(const Expr& expr, const std::vector<Formula>& args) {
  const auto is_open = [&](const Formula& arg) {
    const auto* sum = std::get_if<Sum>(&arg);
    return sum != nullptr ? circuit.range(*sum).low != circuit.range(*sum).high : arg.index() != 0;
  };
  if (std::ranges::any_of(args, is_open)) {
    if (expr.op == Op::list) return args;
    if (const auto* list = std::get_if<std::vector<Formula>>(args.data())) {
      if (expr.op == Op::length) return rules::Value(static_cast<Int>(list->size()));
      const Int index = expr.op == Op::item ? settle(args[1]).number() : -1;
      if (index >= 0 && index < std::ssize(*list)) return (*list)[static_cast<std::size_t>(index)];
    } else if (!expr.args[0].type.is_list()) {
      const bool has_sets =
          std::ranges::any_of(expr.args, [](const Expr& arg) { return arg.type.is(rules::Kind::cells); });
      if (auto result = has_sets ? operate_on_sets(expr.op, args) : operate_on_numbers(expr.op, args)) return *result;
    }
  }
  std::vector<rules::Value> values;
  values.reserve(args.size());
  for (const Formula& arg : args) values.push_back(settle(arg));
  return rules::apply(model_, expr, values);
}

std::optional<Formula> Formulas::operate_on_numbers(Op op, const std::vector<Formula>& args) {
  if (op == Op::negation) return 1 - number(args[0]);
  if (op < Op::equal || op > Op::multiply) return std::nullopt;
  const Sum a = number(args[0]);
  const Sum b = number(args[1]);
  circuit.spend(a.terms.size() + b.terms.size());
  if (op == Op::equal) return Sum::of(circuit.all({circuit.positive(a - b) ^ 1, circuit.positive(b - a) ^ 1}));
  if (op == Op::less) return Sum::of(circuit.positive(b - a));
  if (op != Op::multiply) return a.plus(b, op == Op::add ? 1 : -1);
  return a.terms.empty() ? Sum().plus(b, a.constant) : Sum().plus(a, settle(b).number());
}

CellLiterals Formulas::combine(Op op, CellLiterals a, const CellLiterals& b) {
  circuit.spend(a.size() / 4);
  for (std::size_t place = 0; place < a.size(); ++place) {
    const Literal x = a[place];
    const Literal y = b[place];
    if (op == Op::toggle) {
      a[place] = circuit.any({circuit.all({x, y ^ 1}), circuit.all({x ^ 1, y})});
    } else {
      a[place] = op == Op::unite ? circuit.any({x, y}) : circuit.all({x, y ^ (op == Op::remove ? 1 : 0)});
    }
  }
  return a;
}

Literal Formulas::has_line(const CellLiterals& set, Int length) {
  if (length <= 0 || length > rules::Board::most_cells) return length <= 0 ? always : never;
  std::vector<Literal> lines;
  for (std::size_t place = 0; place < set.size(); ++place) {
    const Point from = model_.board.point(place);
    for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}}) {
      std::vector<Literal> line;
      line.reserve(static_cast<std::size_t>(length));
      circuit.spend(static_cast<std::uint64_t>(length));
      for (Int i = 0; i < length; ++i) line.push_back(at(set, {from.x + (i * step.x), from.y + (i * step.y)}));
      lines.push_back(circuit.all(line));
    }
  }
  return circuit.any(lines);
}

CellLiterals Formulas::flood(const std::vector<Formula>& args) {
  const rules::Board& board = model_.board;
  const rules::Value steps = settle(args[2]);
  const rules::Value entered = args.size() > 3 ? settle(args[3]) : rules::Value();
  Circuit::Flood flood{cells(args[0]), cells(args[1]), std::vector<std::vector<std::size_t>>(board.places())};
  for (const std::size_t place : board.cells().places()) {
    circuit.spend(static_cast<std::uint64_t>(steps.size()));
    for (Int i = 0; i < steps.size(); ++i) {
      const Point to{board.point(place).x + steps[i].point().x, board.point(place).y + steps[i].point().y};
      if (board.holds(args.size() > 3 ? entered[i].cells() : board.cells(), to))
        flood.steps[place].push_back(board.place(to));
    }
  }
  return circuit.reached(std::move(flood));
}

std::optional<Formula> Formulas::operate_on_sets(Op op, const std::vector<Formula>& args) {
  if (op >= Op::unite && op <= Op::remove) return combine(op, cells(args[0]), cells(args[1]));
  if (op == Op::equal) return Sum::of(circuit.any(combine(Op::toggle, cells(args[0]), cells(args[1]))) ^ 1);
  if (op == Op::has) return Sum::of(at(cells(args[1]), settle(args[0]).point()));
  if (op == Op::has_line) return Sum::of(has_line(cells(args[0]), settle(args[1]).number()));
  if (op == Op::flood) return flood(args);
  if (op != Op::size && op != Op::shift) return std::nullopt;
  const CellLiterals set = cells(args[0]);
  circuit.spend(set.size() / 2);
  if (op == Op::size) {
    Sum size;
    for (const Literal member : set) {
      size.constant += static_cast<Int>(member % 2);
      if (member > always) size.terms[member / 2] += member % 2 == 0 ? 1 : -1;
    }
    return Sum().plus(size);
  }
  const Point step = settle(args[1]).point();
  CellLiterals shifted(set.size(), never);
  for (const std::size_t place : model_.board.cells().places())
    shifted[place] = at(set, {model_.board.point(place).x - step.x, model_.board.point(place).y - step.y});
  return shifted;
}

bool Formulas::choose_move(const rules::Rule& rule) {
  for (const Expr& parameter : rule.parameters) {
    const std::vector<Item> all = items(parameter);
    if (all.empty()) return false;
    const Item& item = all[split(all.size())];
    if (!assume(item.when)) return false;
    local(parameter.slot) = item.value;
  }
  return assume(truth(rule.guard));
}

Literal Formulas::has_move() {
  std::vector<Literal> legal;
  for (const rules::Rule& rule : model_.rules) {
    if (rule.may_reject()) throw TooHard();
    run_clauses(rule.parameters, always,
                [&](Literal when) { legal.push_back(circuit.all({when, truth(rule.guard)})); });
  }
  return circuit.any(legal);
}

Flow Formulas::run(const std::vector<rules::Statement>& body, bool& again) {
  for (const rules::Statement& statement : body) {
    if (const Flow flow = run(statement, again); flow != Flow::next) return flow;
  }
  return Flow::next;
}

Flow Formulas::run(const rules::Statement& statement, bool& again) {
  using Verb = rules::Statement::Verb;
  const std::vector<Expr>& args = statement.args;
  switch (statement.verb) {
    case Verb::let:
    case Verb::assign:
      target(args[0]) = evaluate(args[1]);
      return Flow::next;
    case Verb::branch: {
      std::size_t taken = 0;
      while (taken < args.size() && !decide(truth(args[taken]))) ++taken;
      return taken < statement.bodies.size() ? run(statement.bodies[taken], again) : Flow::next;
    }
    case Verb::loop:
      for (Item& item : items(args[0])) {
        local(args[0].slot) = std::move(item.value);
        const Flow flow = decide(item.when) ? run(statement.bodies[0], again) : Flow::next;
        if (flow != Flow::next) return flow == Flow::left ? Flow::next : flow;
      }
      return Flow::next;
    case Verb::leave:
      return Flow::left;
    case Verb::again:
      again = true;
      return Flow::next;
    case Verb::say:
    case Verb::prefer:
      return Flow::next;
    default:
      throw TooHard();
  }
}

}  // namespace ramify::games

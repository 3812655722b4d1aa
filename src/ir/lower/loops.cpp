// Loops over lists and sets, and the reductions that are made of them.
#include <algorithm>
#include <cmath>

#include "ir/lower/expressions.hpp"

namespace ramify::ir {
namespace {

using rules::Op;
using rules::Reduction;

constexpr Int longest_written_out = 4;
constexpr std::size_t heaviest = 1'000'000;

}  // namespace

bool reads_local(const Expr& expr, std::size_t slot) {
  if (expr.op == Op::local) return expr.slot == slot;
  return expr.lowest_local <= slot &&
         std::ranges::any_of(expr.args, [&](const Expr& arg) { return reads_local(arg, slot); });
}

bool is_maskable(const Expr& test, std::size_t slot) {
  const Expr& has = test.op == Op::negation ? test.args[0] : test;
  if (has.op != Op::has || reads_local(has.args[1], slot)) return false;
  const bool steps = has.args[0].op == Op::step && !reads_local(has.args[0].args[1], slot);
  const Expr& cell = steps ? has.args[0].args[0] : has.args[0];
  return cell.op == Op::local && cell.slot == slot;
}

std::size_t Expressions::weight(const Expr& each, std::size_t body) {
  const Expr& domain = each.args[0];
  const bool is_literal = domain.is_constant() && domain.type.is_list() && !builder.is_data(domain.from_level);
  const Int rounds = is_literal ? domain.value.size() : INT64_MAX;
  return std::min(heaviest,
                  weight(domain) + (is_unrolled(rounds, body) ? static_cast<std::size_t>(rounds) * body : body + 4));
}

std::size_t Expressions::clauses_weight(const Expr& reduction, std::size_t first) {
  std::size_t total = weight(reduction.args[0]) + 1;
  for (std::size_t i = reduction.args.size(); i-- > first;) {
    const Expr& clause = reduction.args[i];
    total = clause.op == Op::each ? weight(clause, total) : total + weight(clause);
  }
  return total;
}

std::size_t Expressions::weight(const Expr& expr) {
  if (expr.args.empty() && expr.op != Op::call) return 0;
  if (const auto found = weights_.find(&expr); found != weights_.end()) return found->second;
  std::size_t total = expr.type.is(rules::Kind::cells) ? (geometry.words() + 1) / 2 : 1;
  if (expr.op == Op::ray || expr.op == Op::flood || expr.op == Op::has_line) total *= 10;
  if (expr.op == Op::call) total = weight(model.functions[expr.slot].body);
  for (std::size_t i = 0; expr.op != Op::reduce && i < expr.args.size(); ++i) total += weight(expr.args[i]);
  if (expr.op == Op::reduce) total = clauses_weight(expr, 1);
  return weights_[&expr] = std::min(total, heaviest);
}

/// The cells that pass a maskable test. It may trap only where the test would have been made.
Set Expressions::masked(Set cells, const Expr& test) {
  const bool negated = test.op == Op::negation;
  const Expr& has = negated ? test.args[0] : test;
  Lowered mask = lists.blank(has.args[1].type);
  const Scalar mark = lists.top;
  builder.if_needed(sets::any(cells), mask.carried(), [&] {
    Set set = lower(has.args[1]).set();
    if (has.args[0].op == Op::step) set = geometry.shift(set, geometry.scale(-1, lower(has.args[0].args[1]).point()));
    assign(mask, Set{set.words});
  });
  lists.top = mark;
  cells.members.reset();
  return negated ? sets::remove(cells, mask.set()) : sets::intersect(cells, mask.set());
}

void Expressions::for_each(const Expr& each, std::span<const Expr> tests, const Loop& loop, const Builder::Body& body) {
  const bool keeps_lists = std::ranges::find(loop.carried, &lists.top) != loop.carried.end();
  const Scalar before = lists.top;
  const auto visit = [&](const Lowered& item) {
    const Scalar mark = lists.top;
    local(each.slot) = item;
    where(tests, loop.carried, body);
    if (!keeps_lists) lists.top = mark;
  };
  const Lowered domain = lower(each.args[0]);
  if (const auto* list = std::get_if<List>(&domain)) {
    lists.for_each(*list, each.type, loop, visit);
  } else {
    Set cells = domain.set();
    for (; !tests.empty() && is_maskable(tests[0], each.slot); tests = tests.subspan(1))
      cells = masked(cells, tests[0]);
    geometry.for_each(cells, loop.carried, loop.done, visit);
  }
  if (!keeps_lists) lists.top = before;
}

/// Runs `body` for each way through the reduction's clauses from `first` on, which is an `each`.
void Expressions::clauses(const Expr& reduction, std::size_t first, const Loop& loop, const Builder::Body& body) {
  if (first == reduction.args.size()) {
    body();
    return;
  }
  std::size_t next = first + 1;
  while (next < reduction.args.size() && reduction.args[next].op != Op::each) ++next;
  for_each(reduction.args[first], std::span(reduction.args).subspan(first + 1, next - first - 1),
           {loop.carried, loop.done, clauses_weight(reduction, first + 1)},
           [&] { clauses(reduction, next, loop, body); });
}

/// Terms that are too small and too few to overflow go unchecked.
Scalar Expressions::sum(const Expr& expr) {
  constexpr double safe = 0x1p50;
  Scalar total = 0;
  double least = 0;
  double most = 0;
  const double outer_rounds = builder.rounds();
  clauses(expr, 1, {{&total}}, [&] {
    const Scalar term = number(expr.args[0]);
    const double times = builder.rounds() / outer_rounds;
    least += times * static_cast<double>(std::min<Int>(0, term.range().low));
    most += times * static_cast<double>(std::max<Int>(0, term.range().high));
    if (most - least < safe) {
      total = total + term;
    } else {
      total = checked::between(builder, checked::add(builder, total, term), INT64_MIN + (Int{1} << 52),
                               INT64_MAX - (Int{1} << 52));
    }
  });
  if (most - least >= safe) return total;
  return builder.narrow(total, {static_cast<Int>(std::floor(least)), static_cast<Int>(std::ceil(most))});
}

List Expressions::collect(const Expr& expr) {
  const Expr& each = expr.args[1];
  const Expr& domain = each.args[0];
  if (expr.args.size() == 2 && domain.is_constant() && domain.type.is_list()) {
    const List list = lower(domain).list();
    if (const auto size = list.size.literal(); size && is_unrolled(*size, weight(expr.args[0]) + 1)) {
      std::vector<Lowered> items;
      for (Int index = 0; index < *size; ++index) {
        local(each.slot) = lists.item(list, index, each.type);
        items.push_back(lower(expr.args[0]));
      }
      return Lists::of(std::move(items));
    }
  }
  return lists.build(expr.type.item(), [&](const Carried& carried, const Lists::Append& append) {
    clauses(expr, 1, {carried}, [&] { append(lower(expr.args[0])); });
  });
}

Lowered Expressions::reduce(const Expr& expr) {
  // A loop that is written out is left to the builder's tables, which cost far less to make.
  const Expr& domain = expr.args[1].args[0];
  const bool is_short = domain.is_constant() && domain.type.is_list() && !builder.is_data(domain.from_level) &&
                        domain.value.size() <= longest_written_out;
  if (std::optional<Lowered> looked_up = is_short ? std::nullopt : precomputed_.lower(expr))
    return std::move(*looked_up);
  const Expr& item = expr.args[0];
  Scalar found = 0;
  Scalar total = 0;
  switch (expr.reduction) {
    case Reduction::any:
    case Reduction::all: {
      const bool wanted = expr.reduction == Reduction::any;
      clauses(expr, 1, {{&found}, &found}, [&] { found = wanted ? number(item) : !number(item); });
      return wanted ? found : !found;
    }
    case Reduction::first: {
      Lowered value = lists.blank(expr.type);
      Loop loop{value.carried(), &found};
      loop.carried.push_back(&found);
      if (expr.type.is_list()) loop.carried.push_back(&lists.top);
      clauses(expr, 1, loop, [&] {
        assign(value, lists.stored(lower(item)));
        found = 1;
      });
      builder.trap_unless(found);
      value.carried();
      return value;
    }
    case Reduction::least:
    case Reduction::greatest: {
      const Opcode op = expr.reduction == Reduction::least ? Opcode::minimum : Opcode::maximum;
      total = op == Opcode::minimum ? INT64_MAX : INT64_MIN;
      std::optional<Range> range;
      clauses(expr, 1, {{&found, &total}}, [&] {
        const Scalar next = number(item);
        range = hull(next.range(), range.value_or(next.range()));
        total = apply(op, total, next);
        found = 1;
      });
      return builder.checked(total, range.value_or(any_word), found);
    }
    case Reduction::unite: {
      Lowered cells = lists.blank(expr.type);
      clauses(expr, 1, {cells.carried()}, [&] {
        const Set more = lower(item).set();
        assign(cells, sets::unite(cells.set(), more));
      });
      return cells;
    }
    case Reduction::sum:
      return sum(expr);
    case Reduction::list:
      break;
  }
  return collect(expr);
}

}  // namespace ramify::ir

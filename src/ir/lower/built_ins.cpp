// The operations that depend on their operands alone. A new built-in is one case here, and the back ends never see it.
#include <stdexcept>

#include "ir/lower/expressions.hpp"

namespace ramify::ir {
namespace {

/// An empty list has no type of its own, and takes the other operand's.
Type fuller(Type a, Type b) { return a.kind == rules::Kind::unknown && a.depth <= b.depth ? b : a; }

}  // namespace

Lowered Expressions::built_in(const Expr& expr) {
  using rules::Op;
  std::vector<Lowered> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(lower(arg));
  const auto n = [&](std::size_t at) { return args[at].number(); };
  const auto type = [&](std::size_t at) { return expr.args[at].type; };
  switch (expr.op) {
    case Op::negation:
      return !n(0);
    case Op::equal:
      return lists.same(args[0], args[1], fuller(type(0), type(1)));
    case Op::less:
      return less(n(0), n(1));
    case Op::add:
      return checked::add(builder, n(0), n(1));
    case Op::subtract:
      return checked::subtract(builder, n(0), n(1));
    case Op::multiply:
      return checked::multiply(builder, n(0), n(1));
    case Op::divide:
      return checked::divide(builder, n(0), n(1));
    case Op::modulo:
      return checked::modulo(builder, n(0), n(1));
    case Op::absolute:
      return maximum(maximum(n(0), checked::subtract(builder, 0, n(0))), 0);
    case Op::least:
      return minimum(n(0), n(1));
    case Op::greatest:
      return maximum(n(0), n(1));
    case Op::square_root:
      return apply(Opcode::square_root, checked::at_least(builder, n(0), 0));
    case Op::gcd:
      return checked::at_least(builder, apply(Opcode::gcd, n(0), n(1)), 0);
    case Op::bit_and:
      return n(0) & n(1);
    case Op::bit_or:
      return n(0) | n(1);
    case Op::bit_xor:
      return n(0) ^ n(1);
    case Op::ensure:
      builder.trap_unless(n(0));
      return args[1];
    case Op::range:
      return lists.range(n(0), n(1));
    case Op::list:
      return Lists::of(std::move(args));
    case Op::join:
      return join(args[0].list(), args[1].list(), expr.type.item());
    case Op::length:
      return args[0].list().size;
    case Op::item:
      return lists.item(args[0].list(), checked::index(builder, n(1), args[0].list().size), expr.type);
    case Op::locate:
      return locate(expr, args[0], args[1]);
    case Op::member:
      if (args[1].list().is_range() && std::holds_alternative<Scalar>(args[0]))
        return is_index(n(0) - args[1].list().base, args[1].list().size);
      return less(-1, lists.find(args[1].list(), args[0], fuller(type(0), type(1).item())));
    case Op::point:
      return expr.type.is(rules::Kind::cell) ? geometry.cell(n(0), n(1)) : geometry.direction(n(0), n(1));
    case Op::x_of:
      return args[0].point().x;
    case Op::y_of:
      return args[0].point().y;
    case Op::step:
      return geometry.step(args[0].point(), args[1].point());
    case Op::scale:
      return geometry.scale(n(0), args[1].point());
    case Op::set: {
      Set set = sets::empty(geometry.words());
      for (const Lowered& cell : args) set = sets::unite(set, geometry.single(cell.point()));
      return set;
    }
    case Op::unite:
      return sets::unite(args[0].set(), args[1].set());
    case Op::intersect:
      return sets::intersect(args[0].set(), args[1].set());
    case Op::toggle:
      return sets::toggle(args[0].set(), args[1].set());
    case Op::remove:
      return sets::remove(args[0].set(), args[1].set());
    case Op::shift:
      return geometry.shift(args[0].set(), args[1].point());
    case Op::has:
      return geometry.has(args[0].point(), args[1].set());
    case Op::size:
      return geometry.size(args[0].set());
    case Op::row:
      return geometry.row(n(0));
    case Op::column:
      return geometry.column(n(0));
    case Op::marked:
      return marked(n(0));
    case Op::flood:
      return flood(args);
    case Op::has_line:
      return geometry.has_line(args[0].set(), n(1));
    case Op::ray:
      return geometry.ray(args[0].point(), args[1].point(), args[2].set());
    case Op::first:
      return geometry.first(args[0].set());
    case Op::constant:
    case Op::local:
    case Op::read:
    case Op::mover:
    case Op::call:
    case Op::both:
    case Op::either:
    case Op::choose:
    case Op::let:
    case Op::reduce:
    case Op::each:
      break;
  }
  throw std::logic_error("an operation that is no built-in was lowered as one");
}

Lowered Expressions::join(const List& a, const List& b, Type item) {
  if (a.items && b.items) {
    std::vector<Lowered> items = *a.items;
    items.insert(items.end(), b.items->begin(), b.items->end());
    if (items.size() <= 32) return Lists::of(std::move(items));
  }
  return lists.build(item, [&](const Carried& carried, const Lists::Append& append) {
    for (const List* list : {&a, &b}) lists.for_each(*list, item, {carried, nullptr, 8}, append);
  });
}

Set Expressions::flood(const std::vector<Lowered>& args) {
  const List steps = args[2].list();
  if (steps.size == 1 && args.size() == 3) {
    const Point by = lists.item(steps, 0, {rules::Kind::direction}).point();
    if (const auto reached = geometry.flood_along(args[0].set(), args[1].set(), by)) return *reached;
  }
  return geometry.flood(args[0].set(), args[1].set(), [&](const Carried& carried, const Geometry::Step& step) {
    lists.count_to(steps.size, {carried, nullptr, 4 * geometry.words()}, [&](Scalar i) {
      std::optional<Set> open;
      if (args.size() > 3)
        open = lists.item(args[3].list(), checked::index(builder, i, args[3].list().size), {rules::Kind::cells}).set();
      step(lists.item(steps, i, {rules::Kind::direction}).point(), open);
    });
  });
}

Scalar Expressions::locate(const Expr& expr, const Lowered& collection, const Lowered& wanted) {
  if (const auto* set = std::get_if<Set>(&collection)) return geometry.rank(wanted.point(), *set);
  const List& list = collection.list();
  const Scalar index = list.is_range() && std::holds_alternative<Scalar>(wanted)
                           ? wanted.number() - list.base
                           : lists.find(list, wanted, fuller(expr.args[1].type, expr.args[0].type.item()));
  return checked::index(builder, index, list.size);
}

Set Expressions::marked(Scalar string) {
  const Int strings = std::ssize(model.strings);
  const Range range = intersect(string.range(), {0, strings - 1});
  std::vector<rules::CellSet> sets;
  for (Int i = range.low; i <= range.high && i < strings; ++i)
    sets.push_back(model.board.marked(model.strings[static_cast<std::size_t>(i)]));
  sets.emplace_back();
  const Scalar low = builder.known(range.low, true);
  return geometry.load(geometry.table_of(sets), clamp(string, low, builder.known(range.high, true)) - low);
}

}  // namespace ramify::ir

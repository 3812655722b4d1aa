#include "rules/interpret/apply.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>

#include "rules/interpret/arithmetic.hpp"

namespace ramify::rules {
namespace {

Value truth_value(bool holds) { return Int{holds ? 1 : 0}; }

Point checked_point(Int x, Int y) { return {checked::coordinate(x), checked::coordinate(y)}; }

std::optional<Int> position_in(const Board& board, const Value& collection, const Value& wanted) {
  if (collection.is_range()) {
    if (wanted.number() < collection.range().low || wanted.number() > collection.range().high) return std::nullopt;
    return wanted.number() - collection.range().low;
  }
  if (collection.is_cells()) {
    if (!board.holds(collection.cells(), wanted.point())) return std::nullopt;
    return static_cast<Int>(collection.cells().count_before(board.place(wanted.point())));
  }
  for (Int at = 0; at < collection.size(); ++at) {
    if (collection[at] == wanted) return at;
  }
  return std::nullopt;
}

Value locate(const Model& model, const Expr& expr, const Value& collection, const Value& wanted) {
  if (const auto at = position_in(model.board, collection, wanted)) return *at;
  const std::string index = to_text(model, wanted, expr.args[1].type);
  if (expr.slot == sought_item) throw Fault(fmt::format("find finds nothing: the list does not hold {}", index));
  if (expr.slot == sought_in_type) {
    throw Fault(fmt::format("{} is outside the type {}", index,
                            collection.is_range()
                                ? fmt::format("{}..{}", collection.range().low, collection.range().high)
                                : to_text(model, collection, expr.args[0].type)));
  }
  if (collection.is_cells() && !model.board.contains(wanted.point())) {
    throw Fault(fmt::format("the cell {} is out of range: it is off the board", index));
  }
  throw Fault(fmt::format("the index {} is out of range: the indices are {}", index,
                          to_text(model, collection, expr.args[0].type)));
}

Value item(const Value& list, Int at) {
  if (at >= 0 && at < list.size()) return list[at];
  throw Fault(fmt::format("the index {} is out of range: the list has {} item{}", at, list.size(),
                          list.size() == 1 ? "" : "s"));
}

Value join_lists(const Board& board, const Value& a, const Value& b) {
  std::vector<Value> items = items_of(board, a);
  for (Int at = 0; at < b.size(); ++at) items.push_back(b[at]);
  return items;
}

Value set_of(const Board& board, std::span<const Value> cells) {
  CellSet set;
  for (const Value& cell : cells) {
    if (!board.contains(cell.point())) {
      throw Fault(fmt::format("{} is off the board, so it cannot be put in a set", cell_name(cell.point())));
    }
    set.insert(board.place(cell.point()));
  }
  return set;
}

Value flood(const Board& board, std::span<const Value> args) {
  std::vector<Point> steps;
  steps.reserve(static_cast<std::size_t>(args[2].size()));
  for (Int at = 0; at < args[2].size(); ++at) steps.push_back(args[2][at].point());
  if (args.size() == 3) return board.flood(args[0].cells(), args[1].cells(), steps);
  CellSet reached = args[0].cells() & args[1].cells();
  for (CellSet fresh = reached; !fresh.empty(); reached = reached | fresh) {
    CellSet next;
    for (Int at = 0; at < args[2].size(); ++at)
      next = next | (board.shift(fresh, args[2][at].point()) & args[3][at].cells());
    fresh = (next & args[1].cells()) - reached;
  }
  return reached;
}

Value apply_to_cells(const Model& model, Op op, std::span<const Value> args) {
  const Board& board = model.board;
  switch (op) {
    case Op::point:
      return checked_point(args[0].number(), args[1].number());
    case Op::x_of:
      return args[0].point().x;
    case Op::y_of:
      return args[0].point().y;
    case Op::step:
      return checked_point(args[0].point().x + args[1].point().x, args[0].point().y + args[1].point().y);
    case Op::scale:
      return checked_point(checked::multiply(args[0].number(), args[1].point().x),
                           checked::multiply(args[0].number(), args[1].point().y));
    case Op::set:
      return set_of(board, args);
    case Op::unite:
      return args[0].cells() | args[1].cells();
    case Op::intersect:
      return args[0].cells() & args[1].cells();
    case Op::toggle:
      return args[0].cells() ^ args[1].cells();
    case Op::remove:
      return args[0].cells() - args[1].cells();
    case Op::shift:
      return board.shift(args[0].cells(), args[1].point());
    case Op::has:
      return truth_value(board.holds(args[1].cells(), args[0].point()));
    case Op::size:
      return static_cast<Int>(args[0].cells().size());
    case Op::row:
      return board.row(args[0].number());
    case Op::column:
      return board.column(args[0].number());
    case Op::marked:
      return board.marked(model.strings[static_cast<std::size_t>(args[0].number())]);
    case Op::flood:
      return flood(board, args);
    case Op::has_line:
      return truth_value(board.has_line(args[0].cells(), args[1].number()));
    case Op::ray:
      return board.ray(args[0].point(), args[1].point(), args[2].cells());
    case Op::first:
      if (args[0].cells().empty()) throw Fault("first finds nothing: the set is empty");
      return board.point(args[0].cells().places().front());
    default:
      throw std::logic_error("an operation has no meaning");
  }
}

}  // namespace

Int checked_add(Int a, Int b) { return checked::add(a, b); }

Value apply(const Model& model, const Expr& expr, std::span<const Value> args) {
  const auto number = [&](std::size_t at) { return args[at].number(); };
  switch (expr.op) {
    case Op::negation:
      return truth_value(!args[0].truth());
    case Op::equal:
      return truth_value(args[0] == args[1]);
    case Op::less:
      return truth_value(number(0) < number(1));
    case Op::add:
      return checked::add(number(0), number(1));
    case Op::subtract:
      return checked::subtract(number(0), number(1));
    case Op::multiply:
      return checked::multiply(number(0), number(1));
    case Op::divide:
      return checked::divide(number(0), number(1));
    case Op::modulo:
      return checked::modulo(number(0), number(1));
    case Op::absolute:
      return checked::absolute(number(0));
    case Op::least:
      return std::min(number(0), number(1));
    case Op::greatest:
      return std::max(number(0), number(1));
    case Op::square_root:
      return checked::square_root(number(0));
    case Op::gcd:
      return checked::gcd(number(0), number(1));
    case Op::bit_and:
      return number(0) & number(1);
    case Op::bit_or:
      return number(0) | number(1);
    case Op::bit_xor:
      return number(0) ^ number(1);
    case Op::ensure:
      if (!args[0].truth()) throw Fault(model.strings[expr.slot]);
      return args[1];
    case Op::range:
      checked::range_size(number(0), number(1));
      return Range{number(0), number(1)};
    case Op::list:
      return std::vector<Value>(args.begin(), args.end());
    case Op::join:
      return join_lists(model.board, args[0], args[1]);
    case Op::length:
      return args[0].size();
    case Op::item:
      return item(args[0], number(1));
    case Op::locate:
      return locate(model, expr, args[0], args[1]);
    case Op::member:
      return truth_value(position_in(model.board, args[1], args[0]).has_value());
    default:
      return apply_to_cells(model, expr.op, args);
  }
}

}  // namespace ramify::rules

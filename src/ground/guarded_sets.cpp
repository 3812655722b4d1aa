// The operations on sets of cells, a gate for each cell.
#include <algorithm>
#include <array>

#include "ground/guarded.hpp"

namespace ramify::rules {
namespace {

Point stepped(Point from, Point step, Int times = 1) { return {from.x + (times * step.x), from.y + (times * step.y)}; }

}  // namespace

Gate GuardedValues::bit_at(const std::vector<Gate>& bits, Point cell) const {
  return model_.board.contains(cell) ? bits[model_.board.place(cell)] : Circuit::never;
}

Guarded GuardedValues::combine_sets(Op op, std::vector<Gate> bits, const std::vector<Gate>& others) {
  const auto without = [&](Gate a, Gate b) { return a == Circuit::never ? a : circuit_.both(a, circuit_.negation(b)); };
  for (std::size_t place = 0; place < bits.size(); ++place) {
    Gate& a = bits[place];
    const Gate b = others[place];
    if (op == Op::unite || op == Op::intersect) {
      a = op == Op::unite ? circuit_.either(a, b) : circuit_.both(a, b);
    } else {
      a = op == Op::remove ? without(a, b) : circuit_.either(without(a, b), without(b, a));
    }
  }
  return of_bits(std::move(bits));
}

Guarded GuardedValues::flood(std::span<const Guarded> args) {
  if (!std::ranges::all_of(args.subspan(2), &Guarded::is_known)) throw TooHard();
  const std::vector<Gate> seed = bits(args[0]);
  const std::vector<Gate> within = bits(args[1]);
  std::vector<Gate> reached = within;
  for (Gate& gate : reached) gate = gate == Circuit::never ? gate : circuit_.add_fixpoint();
  for (std::size_t place = 0; place < reached.size(); ++place) {
    if (reached[place] == Circuit::never) continue;
    std::vector<Gate> ways{seed[place]};
    for (Int at = 0; at < args[2].value.size(); ++at) {
      if (args.size() == 3 || args[3].value[at].cells().contains(place))
        ways.push_back(bit_at(reached, stepped(model_.board.point(place), args[2].value[at].point(), -1)));
    }
    circuit_.define(reached[place], circuit_.both(within[place], circuit_.any(ways)));
  }
  return of_bits(std::move(reached));
}

Guarded GuardedValues::ray(Point from, Point step, const std::vector<Gate>& within) {
  std::vector<Gate> cells(within.size(), Circuit::never);
  Gate is_clear = Circuit::always;
  for (Point at = stepped(from, step); model_.board.contains(at) && bit_at(cells, at) == Circuit::never;
       at = stepped(at, step)) {
    is_clear = circuit_.both(is_clear, bit_at(within, at));
    if (is_clear == Circuit::never) break;
    cells[model_.board.place(at)] = is_clear;
  }
  return of_bits(std::move(cells));
}

Gate GuardedValues::has_line(const std::vector<Gate>& bits, Int length) {
  std::vector<Gate> lines;
  for (std::size_t place = 0; place < bits.size(); ++place) {
    for (const Point step : std::array<Point, 4>{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}}) {
      Gate is_full = Circuit::always;
      for (Int i = 0; i < length && is_full != Circuit::never; ++i)
        is_full = circuit_.both(is_full, bit_at(bits, stepped(model_.board.point(place), step, i)));
      lines.push_back(is_full);
    }
  }
  return circuit_.any(lines);
}

Guarded GuardedValues::operate_on_sets(const Expr& expr, std::span<const Guarded> args) {
  const Board& board = model_.board;
  const auto for_each_value = [&](const Guarded& arg, const auto& result) {
    Alternatives results;
    for (const auto& [when, then] : choices(arg)) results.push_back({when, result(then.value)});
    return select(std::move(results), expr.type);
  };
  switch (expr.op) {
    case Op::set: {
      std::vector<Gate> cells(board.places(), Circuit::never);
      for (const Guarded& arg : args) {
        for (const auto& [when, cell] : choices(arg)) {
          const Point at = cell.value.point();
          if (board.contains(at)) cells[board.place(at)] = circuit_.either(cells[board.place(at)], when);
        }
      }
      return of_bits(std::move(cells));
    }
    case Op::unite:
    case Op::intersect:
    case Op::toggle:
    case Op::remove:
      return combine_sets(expr.op, bits(args[0]), bits(args[1]));
    case Op::shift:
      return for_each_value(args[1], [&](const Value& step) {
        std::vector<Gate> cells(board.places(), Circuit::never);
        for (const std::size_t place : board.cells().places())
          cells[place] = bit_at(args[0].unknown->bits, stepped(board.point(place), step.point(), -1));
        return of_bits(std::move(cells));
      });
    case Op::has:
      return for_each_value(args[0],
                            [&](const Value& cell) { return of_truth(bit_at(args[1].unknown->bits, cell.point())); });
    case Op::size:
      return length(items(args[0], expr.args[0].type));
    case Op::flood:
      return flood(args);
    case Op::has_line:
      return for_each_value(args[1],
                            [&](const Value& size) { return of_truth(has_line(bits(args[0]), size.number())); });
    case Op::ray:
      return for_each_value(args[0], [&](const Value& from) {
        return for_each_value(args[1],
                              [&](const Value& step) { return ray(from.point(), step.point(), bits(args[2])); });
      });
    case Op::first:
      return select(earliest(items(args[0], expr.args[0].type)), expr.type);
    default:
      throw TooHard();
  }
}

}  // namespace ramify::rules

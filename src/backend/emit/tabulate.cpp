#include "backend/emit/tabulate.hpp"

#include <algorithm>

#include "rules/interpret/evaluator.hpp"

namespace ramify::rules {
namespace {

constexpr std::size_t most_tabulated_places = 256;

/// Locals are numbered as a stack, so those that the expression binds itself start at `bound`.
bool reads_only_cell(const Expr& expr, std::size_t slot, std::size_t bound) {
  if (expr.op == Op::local) return expr.slot >= bound || (expr.slot == slot && expr.type.is(Kind::cell));
  if (expr.op == Op::let) bound = std::min(bound, expr.slot);
  for (const Expr& arg : expr.args) {
    if (arg.op == Op::each) bound = std::min(bound, arg.slot);
  }
  return std::ranges::all_of(expr.args, [&](const Expr& arg) { return reads_only_cell(arg, slot, bound); });
}

}  // namespace

std::optional<CellTable> tabulate_by_cell(const Model& model, const Expr& expr, std::uint64_t& steps_left) {
  const Board& board = model.board;
  const bool loops = expr.op == Op::reduce || expr.op == Op::flood || expr.op == Op::ray;
  if (!loops || expr.reads_position || expr.type.is_list() || expr.lowest_local == SIZE_MAX || steps_left == 0 ||
      board.cells().empty() || board.places() > most_tabulated_places ||
      !reads_only_cell(expr, expr.lowest_local, SIZE_MAX)) {
    return std::nullopt;
  }
  Evaluator evaluator(model, [&](std::uint64_t steps) {
    if (steps > steps_left) throw Fault("too long to tabulate");
  });
  std::optional<CellTable> table = CellTable{expr.lowest_local, {}};
  try {
    for (const std::size_t place : board.cells().places()) {
      evaluator.local(table->slot) = board.point(place);
      table->values.resize(place + 1, evaluator.evaluate(expr));
    }
  } catch (const Fault&) {
    table.reset();
  }
  steps_left -= std::min(steps_left, evaluator.steps());
  return table;
}

}  // namespace ramify::rules

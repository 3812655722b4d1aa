#include "ir/lower/precomputed.hpp"

#include <algorithm>
#include <utility>

#include "ir/lower/expressions.hpp"
#include "rules/interpret/evaluator.hpp"

namespace ramify::ir {
namespace {

using rules::Kind;
using rules::Op;
using rules::Reduction;

constexpr std::size_t largest_precomputed = 1 << 14;

Expr node_of(Op op, Kind kind, std::vector<Expr> args, std::size_t slot = 0) {
  Expr made;
  made.op = op;
  made.type = {kind};
  made.args = std::move(args);
  made.slot = slot;
  return made;
}

Expr whole_board(const rules::Model& model) {
  Expr board = node_of(Op::constant, Kind::cells, {});
  board.value = model.board.cells();
  return board;
}

/// The loop with another item and reduction, and perhaps one more condition.
Expr reworded(Expr loop, Reduction reduction, Expr item, std::optional<Expr> condition) {
  loop.type = item.type;
  loop.reduction = reduction;
  loop.args[0] = std::move(item);
  if (condition) loop.args.push_back(std::move(*condition));
  return loop;
}

/// One more than the highest local in it.
std::size_t slots_of(const Expr& expr) {
  std::size_t slots = expr.op == Op::local || expr.op == Op::each ? expr.slot + 1 : 0;
  if (expr.op == Op::let) slots = expr.slot + expr.args.size();
  for (const Expr& arg : expr.args) slots = std::max(slots, slots_of(arg));
  return slots;
}

/// Locals are numbered as a stack, so a loop's own start at `bound`.
bool is_invariant(const Expr& expr, std::size_t bound) {
  if (expr.op == Op::local) return expr.slot < bound;
  if (expr.op == Op::reduce && expr.reads_position && expr.lowest_local == SIZE_MAX) return true;
  return expr.op != Op::each && expr.op != Op::let &&
         std::ranges::all_of(expr.args, [&](const Expr& arg) { return is_invariant(arg, bound); });
}

/// Replaces, in a copy of it, what the expression takes from outside the loop. False if that is not all small values.
bool extract_inputs(const rules::Model& model, const Expr& expr, std::size_t bound, std::size_t first_slot, Expr& copy,
                    std::vector<const Expr*>& inputs) {
  const bool is_small = !expr.type.is_list() && !expr.type.is(Kind::cells);
  if (is_small && (expr.op == Op::local || expr.reads_position) && is_invariant(expr, bound)) {
    copy = node_of(Op::local, expr.type.kind, {}, first_slot + inputs.size());
    inputs.push_back(&expr);
    return true;
  }
  if (expr.op == Op::read || expr.op == Op::mover || (expr.op == Op::local && expr.slot < bound) ||
      (expr.op == Op::call && model.functions[expr.slot].body.reads_position)) {
    return false;
  }
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (!extract_inputs(model, expr.args[i], bound, first_slot, copy.args[i], inputs)) return false;
  }
  return true;
}

/// An input as a place along one axis of a table.
struct Coordinate {
  Scalar place;
  Range range;
  std::vector<rules::Value> values;
};

std::optional<Coordinate> coordinate_of(const rules::Board& board, const Lowered& input) {
  const auto* point = std::get_if<Point>(&input);
  if (point != nullptr && !point->on_board) {
    const Range x = point->x.range();
    const Range y = point->y.range();
    if (x.low != x.high || y.low != y.high) return std::nullopt;
    return Coordinate{0, {x.low, y.low}, {rules::Point{x.low, y.low}}};
  }
  const Scalar number = point != nullptr ? point->place : input.number();
  Coordinate made{number, number.range(), {}};
  if (static_cast<Word>(made.range.high) - static_cast<Word>(made.range.low) >= largest_precomputed)
    return std::nullopt;
  for (Int step = 0; step <= made.range.high - made.range.low; ++step) {
    const Int value = made.range.low + step;
    made.values.push_back(point != nullptr ? rules::Value(board.point(static_cast<std::size_t>(value))) : value);
  }
  return made;
}

}  // namespace

// Each level of a pack pays for its own tables.
Precomputed::Precomputed(Expressions& code)
    : code_(code), steps_left_(code.builder.is_data(true) ? 30'000 : 1'500'000) {}

Precomputed::Forms Precomputed::forms_of(const Expr& loop) const {
  const rules::Model& model = code_.model;
  Forms forms;
  forms.sources.reserve(4);
  const auto form_of = [&](Expr source, bool may_fault) -> std::optional<Form> {
    const Expr& kept = forms.sources.emplace_back(std::move(source));
    Form form{kept, {}, slots_of(kept), may_fault};
    for (std::size_t i = 0; i < kept.args.size(); ++i) {
      if (!extract_inputs(model, kept.args[i], loop.slot, form.first_slot, form.loop.args[i], form.inputs))
        return std::nullopt;
    }
    return form;
  };
  if (!loop.type.is_list()) forms.whole = form_of(loop, true);
  const bool quantifies = loop.reduction == Reduction::any || loop.reduction == Reduction::all;
  if (forms.whole || model.board.places() == 0) return forms;

  // Over a set: the mask is the board's cells that would count.
  const Expr& item = loop.args[0];
  const Expr& each = loop.args[1];
  const bool counts = loop.reduction == Reduction::sum && item.type.is(Kind::boolean);
  const bool filters = loop.reduction == Reduction::unite && item.op == Op::set && item.args.size() == 1 &&
                       item.args[0].op == Op::local && item.args[0].slot == each.slot;
  const bool has_one_loop = std::ranges::count(loop.args, Op::each, &Expr::op) == 1;
  if (has_one_loop && each.args[0].type.is(Kind::cells) && (quantifies || counts || filters)) {
    std::optional<Expr> counted;
    if (!filters) counted = loop.reduction == Reduction::all ? node_of(Op::negation, Kind::boolean, {item}) : item;
    Expr mask = reworded(loop, Reduction::unite,
                         node_of(Op::set, Kind::cells, {node_of(Op::local, Kind::cell, {}, each.slot)}), counted);
    mask.args[1].args[0] = whole_board(model);
    forms.mask = form_of(std::move(mask), false);
    forms.set = each.args.data();
    if (forms.mask) return forms;
  }

  // About a set: the mask is the cells that are asked about.
  const bool negated = item.op == Op::negation;
  const Expr& test = negated ? item.args[0] : item;
  if (!quantifies || test.op != Op::has || !is_invariant(test.args[1], loop.slot)) return forms;
  const Expr on_board = node_of(Op::has, Kind::boolean, {test.args[0], whole_board(model)});
  forms.mask = form_of(reworded(loop, Reduction::unite, node_of(Op::set, Kind::cells, {test.args[0]}), on_board), true);
  forms.set = &test.args[1];
  forms.wants_members = negated == (loop.reduction == Reduction::all);
  if (!forms.wants_members) forms.fits = form_of(reworded(loop, Reduction::all, on_board, std::nullopt), true);
  return forms;
}

std::optional<Precomputed::Table> Precomputed::tabulate(const Form& form, const std::vector<Dimension>& axes) {
  std::size_t rows = 1;
  for (const auto& axis : axes) rows = std::min(largest_precomputed + 1, rows * axis.values.size());
  if (rows > largest_precomputed || rows > steps_left_) return std::nullopt;
  struct Spent {};
  rules::Evaluator evaluator(code_.model, [&](std::uint64_t steps) {
    if (steps > steps_left_) throw Spent();
  });
  std::vector<std::optional<rules::Value>> found;
  try {
    // It stops early if the first rows show that the allowance will not last.
    while (found.size() < rows && (found.size() != 4 || evaluator.steps() * rows / 8 <= steps_left_)) {
      for (std::size_t rest = found.size(), i = axes.size(); i-- > 0; rest /= axes[i].values.size()) {
        for (const std::size_t slot : axes[i].slots)
          evaluator.local(slot) = axes[i].values[rest % axes[i].values.size()];
      }
      try {
        found.emplace_back(evaluator.evaluate(form.loop));
      } catch (const rules::Fault&) {
        if (!form.may_fault) break;
        evaluator.spend(50);
        found.emplace_back();
      }
    }
  } catch (const Spent&) {
    found.clear();
  }
  steps_left_ -= std::min(steps_left_, evaluator.steps());
  const auto some = std::ranges::find_if(found, [](const auto& value) { return value.has_value(); });
  if (found.size() < rows || some == found.end()) return std::nullopt;
  std::vector<rules::Value> values;
  std::vector<rules::Value> faults;
  for (const std::optional<rules::Value>& value : found) {
    values.push_back(value.value_or(**some));
    faults.emplace_back(Int{value ? 0 : 1});
  }
  return Table{code_.lists.constant(std::move(values), form.loop.type.list(), true).list(),
               code_.lists.constant(std::move(faults), Type{}.list(), true).list()};
}

std::optional<Lowered> Precomputed::look_up(const Form& form) {
  std::vector<Dimension> axes;
  std::vector<Range> shape;
  std::vector<std::vector<Scalar>> seen;
  Scalar row = 0;
  for (std::size_t i = 0; i < form.inputs.size(); ++i) {
    const Lowered input = code_.lower(*form.inputs[i]);
    const auto axis = std::ranges::find(seen, input.words()) - seen.begin();
    shape.push_back({axis, axis});
    if (axis == std::ssize(seen)) {
      std::optional<Coordinate> coordinate = coordinate_of(code_.model.board, input);
      if (!coordinate) return std::nullopt;
      seen.push_back(input.words());
      shape.push_back(coordinate->range);
      if (const Int size = std::ssize(coordinate->values); size > 1)
        row = (row * code_.builder.known(size, true)) +
              (coordinate->place - code_.builder.known(coordinate->range.low, true));
      axes.push_back({{}, std::move(coordinate->values)});
    }
    axes[static_cast<std::size_t>(axis)].slots.push_back(form.first_slot + i);
  }
  const auto [table, fresh] = tables_.try_emplace({&form, std::move(shape)});
  if (fresh) table->second = tabulate(form, axes);
  if (!table->second) return std::nullopt;
  code_.builder.trap_unless(equal(code_.lists.item(table->second->faults, row, {}).number(), 0));
  return code_.lists.item(table->second->values, row, form.loop.type);
}

std::optional<Lowered> Precomputed::lower(const Expr& loop) {
  if (steps_left_ == 0) return std::nullopt;
  if (!forms_.contains(&loop)) forms_.emplace(&loop, forms_of(loop));
  const Forms& forms = forms_.at(&loop);
  if (forms.whole) return look_up(*forms.whole);
  const std::optional<Lowered> mask = forms.mask ? look_up(*forms.mask) : std::nullopt;
  const std::optional<Lowered> fits = mask && forms.fits ? look_up(*forms.fits) : std::nullopt;
  if (!mask || (!forms.wants_members && !fits)) return std::nullopt;
  const Set set = code_.lower(*forms.set).set();
  Set met = fits ? sets::remove(mask->set(), set) : sets::intersect(set, mask->set());
  if (loop.reduction == Reduction::unite) return met;
  if (loop.reduction == Reduction::sum) return code_.geometry.size(met);
  const Scalar found = sets::any(met) | (fits ? !fits->number() : 0);
  return loop.reduction == Reduction::any ? found : !found;
}

}  // namespace ramify::ir

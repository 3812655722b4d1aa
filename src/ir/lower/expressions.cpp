#include "ir/lower/expressions.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace ramify::ir {
namespace {

using rules::Op;

/// Calls are inlined, so a short file can stand for more than this. Constants make no nodes, and need their own limit.
constexpr std::size_t most_lowered = 1'000'000;

}  // namespace

Expressions::Expressions(const rules::Model& lowered, const Layout& layout, Binding binding)
    : model(lowered),
      builder(binding),
      geometry(builder, model.board, model.board_from_level),
      lists(builder, geometry),
      state(builder, geometry, lists, model, layout) {}

std::span<const Expr> conjuncts(const Expr& test) {
  return test.op == Op::both ? std::span(test.args) : std::span(&test, 1);
}

Lowered& Expressions::local(std::size_t slot) {
  if (locals_.size() <= frame_ + slot) locals_.resize(frame_ + slot + 1);
  return locals_[frame_ + slot];
}

Lowered Expressions::lower(const Expr& expr) {
  // An item of an empty list has no type to give it a shape.
  if (++lowered_ > most_lowered || expr.type.is(rules::Kind::unknown)) throw NotLowered();
  switch (expr.op) {
    case Op::constant:
      return constant(expr);
    case Op::local:
      return local(expr.slot);
    case Op::read:
      return state.read(expr.slot, number(expr.args[0]));
    case Op::mover:
      return state.mover();
    case Op::call:
      return call(expr);
    case Op::both:
    case Op::either:
      return logic(expr);
    case Op::choose:
      return choose(expr);
    case Op::let:
      for (std::size_t i = 0; i < expr.args.size(); ++i) local(expr.slot + i) = lower(expr.args[i]);
      return local(expr.slot + expr.args.size() - 1);
    case Op::reduce:
      return expr.lowest_local == SIZE_MAX ? shared(expr, &expr, {}, [&] { return reduce(expr); }) : reduce(expr);
    default:
      return built_in(expr);
  }
}

Lowered Expressions::constant(const Expr& expr) {
  if (expr.value.is_number() && !expr.from_level) return Scalar(expr.value.number());
  if (const auto found = constants_.find(&expr); found != constants_.end()) return found->second;
  return constants_[&expr] = lists.constant(expr.value, expr.type, expr.from_level);
}

/// What `make` returns, made once for the same `identity`, arguments and position. Lists die with their scratch memory.
Lowered Expressions::shared(const Expr& expr, const Expr* identity, const std::vector<Lowered>& args,
                            const std::function<Lowered()>& make) {
  const auto is_list = [](const Lowered& value) { return std::holds_alternative<List>(value); };
  auto inputs = expr.reads_position ? state.identity() : std::vector<Scalar>{};
  if (!inputs || expr.type.is_list() || std::ranges::any_of(args, is_list)) return make();
  inputs->emplace_back(std::bit_cast<std::intptr_t>(identity));
  for (const Lowered& arg : args) std::ranges::copy(arg.words(), std::back_inserter(*inputs));
  std::optional<Lowered> made;
  const std::vector<Scalar> words = builder.shared(std::move(*inputs), [&] {
    std::vector<Scalar> all = made.emplace(make()).words();
    const auto* point = std::get_if<Point>(&*made);
    all.emplace_back(point != nullptr && point->on_board ? 1 : 0);
    return all;
  });
  if (made) return std::move(*made);
  Lowered value = lists.blank(expr.type);
  std::size_t next = 0;
  for (Scalar* word : value.carried()) *word = words[next++];
  if (words.back() == 1) std::get<Point>(value).on_board = true;
  return value;
}

Lowered Expressions::call(const Expr& expr) {
  std::vector<Lowered> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(lower(arg));
  const Expr& body = model.functions[expr.slot].body;
  return shared(expr, &body, args, [&] {
    const std::size_t caller = std::exchange(frame_, locals_.size());
    locals_.insert(locals_.end(), args.begin(), args.end());
    Lowered result = lower(body);
    locals_.resize(std::exchange(frame_, caller));
    return result;
  });
}

Scalar Expressions::logic(const Expr& expr) {
  const bool needs_all = expr.op == Op::both;
  Scalar truth = needs_all ? 1 : 0;
  const Scalar mark = lists.top;
  for (const Expr& part : expr.args) {
    const Scalar open = needs_all ? truth : !truth;
    truth = needs_all ? 0 : 1;
    builder.when(open, {&truth}, [&] { truth = number(part); });
    lists.top = mark;
  }
  return truth;
}

Lowered Expressions::choose(const Expr& expr) {
  const Scalar truth = number(expr.args[0]);
  if (truth.literal()) return lower(expr.args[truth == 0 ? 2 : 1]);
  Lowered value = lists.blank(expr.type);
  Carried carried = value.carried();
  if (expr.type.is_list()) carried.push_back(&lists.top);
  const Scalar mark = lists.top;
  bool on_board = true;
  const auto take = [&](const Expr& side) {
    const Lowered taken = lists.stored(lower(side));
    on_board = on_board && std::holds_alternative<Point>(taken) && taken.point().on_board;
    assign(value, taken);
    if (!expr.type.is_list()) lists.top = mark;
  };
  builder.when(truth, carried, [&] { take(expr.args[1]); }, [&] { take(expr.args[2]); });
  value.carried();
  if (on_board) std::get<Point>(value).on_board = true;
  return value;
}

void Expressions::where(std::span<const Expr> tests, const Carried& carried, const Builder::Body& body) {
  if (tests.empty()) {
    body();
    return;
  }
  const Scalar mark = lists.top;
  const Scalar truth = number(tests[0]);
  lists.top = mark;
  builder.when(truth, carried, [&] { where(tests.subspan(1), carried, body); });
  if (std::ranges::find(carried, &lists.top) == carried.end()) lists.top = mark;
}

}  // namespace ramify::ir

#include "rules/interpret/evaluator.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "rules/interpret/apply.hpp"

namespace ramify::rules {
namespace {

constexpr std::size_t longest_list = 10'000'000;

void check_length(std::uint64_t length) {
  if (length > longest_list) throw Fault("a list is past the limit of 10 million items");
}

/// A reduction's result so far.
class Total {
 public:
  explicit Total(const Expr& reduce) : reduction_(reduce.reduction), is_find_(reduce.value.truth()) {}

  /// False once the result is settled.
  bool take(Value item) {
    if (reduction_ == Reduction::list) {
      check_length(items_.size() + 1);
      items_.push_back(std::move(item));
      return true;
    }
    total_ = total_ ? combine(*total_, item) : std::move(item);
    if (reduction_ == Reduction::any) return !total_->truth();
    if (reduction_ == Reduction::all) return total_->truth();
    return reduction_ != Reduction::first;
  }

  Value result() && {
    if (total_) return std::move(*total_);
    switch (reduction_) {
      case Reduction::list:
        return std::move(items_);
      case Reduction::unite:
        return CellSet();
      case Reduction::least:
      case Reduction::greatest:
        throw Fault("there is no min or max of nothing");
      case Reduction::first:
        throw Fault(is_find_ ? "find finds nothing" : "first finds nothing");
      default:
        return Int{reduction_ == Reduction::all ? 1 : 0};
    }
  }

 private:
  Value combine(const Value& total, const Value& item) const {
    if (reduction_ == Reduction::sum) return checked_add(total.number(), item.number());
    if (reduction_ == Reduction::least) return std::min(total.number(), item.number());
    if (reduction_ == Reduction::greatest) return std::max(total.number(), item.number());
    return reduction_ == Reduction::unite ? Value(total.cells() | item.cells()) : item;
  }

  Reduction reduction_;
  bool is_find_;
  std::optional<Value> total_;
  std::vector<Value> items_;
};

template <class Work>
Value placing_faults(Place place, const Work& work) {
  try {
    return work();
  } catch (Fault& fault) {
    if (!fault.place) fault.place = place;
    throw;
  }
}

}  // namespace

void Evaluator::keep_pace() {
  next_pace_ = steps_ + 4096;
  if (pace_) pace_(steps_);
}

Value& Evaluator::local(std::size_t slot) {
  frame_end_ = std::max(frame_end_, frame_ + slot + 1);
  if (locals_.size() < frame_end_) locals_.resize(frame_end_);
  return locals_[frame_ + slot];
}

std::string Evaluator::text(const std::vector<Expr>& parts) {
  std::string joined;
  for (const Expr& part : parts) joined += to_text(model_, evaluate(part), part.type);
  return joined;
}

Value Evaluator::evaluate(const Expr& expr) {
  switch (expr.op) {
    case Op::constant:
      return expr.value;
    case Op::local:
      return locals_[frame_ + expr.slot];
    case Op::read:
      return position_
          ->fields[model_.variables[expr.slot].first + static_cast<std::size_t>(evaluate(expr.args[0]).number())];
    case Op::mover:
      return Int{position_->mover};
    case Op::call:
      return call(expr);
    case Op::both:
      return Int{std::ranges::all_of(expr.args, [&](const Expr& arg) { return evaluate(arg).truth(); }) ? 1 : 0};
    case Op::either:
      return Int{std::ranges::any_of(expr.args, [&](const Expr& arg) { return evaluate(arg).truth(); }) ? 1 : 0};
    case Op::choose:
      return evaluate(expr.args[evaluate(expr.args[0]).truth() ? 1 : 2]);
    case Op::let:
      for (std::size_t i = 0; i < expr.args.size(); ++i) local(expr.slot + i) = evaluate(expr.args[i]);
      return local(expr.slot + expr.args.size() - 1);
    case Op::reduce:
      return placing_faults(expr.place, [&] { return reduce(expr); });
    default:
      return placing_faults(expr.place, [&] { return operate(expr); });
  }
}

Value Evaluator::call(const Expr& expr) {
  spend(1);
  std::vector<Value> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(evaluate(arg));
  const std::size_t caller = std::exchange(frame_, frame_end_);
  const auto leave = [&] { frame_end_ = std::exchange(frame_, caller); };
  try {
    for (std::size_t i = 0; i < args.size(); ++i) local(i) = std::move(args[i]);
    Value result = evaluate(model_.functions[expr.slot].body);
    leave();
    return result;
  } catch (...) {
    leave();
    throw;
  }
}

Value Evaluator::operate(const Expr& expr) {
  spend(1);
  if (expr.args.size() == 1) {
    const Value arg = evaluate(expr.args[0]);
    return apply(model_, expr, {&arg, 1});
  }
  if (expr.args.size() == 2) {
    const std::array<Value, 2> args{evaluate(expr.args[0]), evaluate(expr.args[1])};
    if (expr.op == Op::join)
      check_length(static_cast<std::uint64_t>(args[0].size()) + static_cast<std::uint64_t>(args[1].size()));
    if (expr.op == Op::join || expr.op == Op::member || expr.op == Op::equal)
      spend(args[0].weight() + args[1].weight());
    if (expr.op == Op::shift || expr.op == Op::has_line) spend(args[0].cells().size());
    return apply(model_, expr, args);
  }
  std::vector<Value> args;
  args.reserve(expr.args.size());
  for (const Expr& arg : expr.args) args.push_back(evaluate(arg));
  spend(expr.op == Op::flood ? args[1].cells().size() : args.size());
  return apply(model_, expr, args);
}

Value Evaluator::reduce(const Expr& expr) {
  Total total(expr);
  run_clauses(std::span(expr.args).subspan(1), [&] { return total.take(evaluate(expr.args[0])); });
  return std::move(total).result();
}

bool Evaluator::run_clauses(std::span<const Expr> clauses, const std::function<bool()>& body) {
  if (clauses.empty()) return body();
  const auto rest = [&] { return run_clauses(clauses.subspan(1), body); };
  if (clauses[0].op == Op::each) return for_each(clauses[0], rest);
  return !evaluate(clauses[0]).truth() || rest();
}

}  // namespace ramify::rules

#include "ground/circuit_task.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <ramify/store/keys.hpp>
#include <set>
#include <unordered_map>
#include <utility>

#include "ground/guarded.hpp"
#include "ground/terms.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify::rules {
namespace {

/// Runs the rules once for each move, on all positions at once.
class CircuitBuilder {
 public:
  CircuitBuilder(const Model& model, const Cases& layout, CircuitTask& task)
      : model_(model), layout_(layout), task_(task), circuit_(task.circuit), values_(model, task.circuit) {
    for (std::size_t field = 0; field < model.start.fields.size(); ++field) before_.push_back(unknown_field(field));
    fields_ = before_;
  }

  void build() {
    task_.goal = holds(model_.goal.value());
    if (model_.hints.dead) task_.dead = holds(*model_.hints.dead);
    if (model_.hints.estimate) task_.estimate = cases_of(evaluate(*model_.hints.estimate));
    for (const Rule& rule : model_.rules) bind(rule, 0, Circuit::always);
    task_.moves.assign(moves_.begin(), moves_.end());
  }

 private:
  /// An expression, and its operands.
  using Application = std::array<detail::Word, 6>;
  struct Hash {
    std::size_t operator()(const Application& key) const { return detail::hash_key(key.data(), key.size()); }
  };

  const Term& term_of(std::size_t field) const { return layout_.unknown_position()[field]; }

  Guarded unknown_field(std::size_t field) {
    std::size_t var = layout_.first_var(field);
    if (term_of(field)->form == Form::cells) {
      std::vector<Gate> bits(model_.board.places(), Circuit::never);
      for (const std::size_t place : model_.board.cells().places()) bits[place] = circuit_.test(var++, 0b10);
      return GuardedValues::of_bits(std::move(bits));
    }
    if (is_known(term_of(field))) return {term_of(field)->values[0]};
    Alternatives choices;
    for (std::size_t code = 0; code < term_of(field)->values.size(); ++code)
      choices.push_back({circuit_.test(var, ValueSet().set(code)), {term_of(field)->values[code]}});
    return values_.select(std::move(choices), {});
  }

  Guarded& local(std::size_t slot) {
    if (locals_.size() <= frame_ + slot) locals_.resize(frame_ + slot + 1);
    return locals_[frame_ + slot];
  }

  Gate holds(const Expr& expr) { return values_.truth(evaluate(expr)); }

  /// The fields that a `read` may mean. Those that a guard rules out would hide that the rows of an array are alike.
  std::vector<std::pair<Gate, std::size_t>> fields_of(const Expr& read) {
    std::vector<std::pair<Gate, std::size_t>> found;
    const Guarded indices = evaluate(read.args[0]);
    searches_ += indices.is_known() ? 0U : 1U;
    const Gate assumed = indices.is_known() ? Circuit::always : circuit_.all(assumed_);
    for (const auto& [when, index] : values_.choices(indices)) {
      const auto element = static_cast<std::size_t>(index.value.number());
      const Variable& variable = model_.variables[read.slot];
      if (element < variable.size() && circuit_.both(assumed, when) != Circuit::never)
        found.emplace_back(when, variable.first + element);
    }
    return found;
  }

  Guarded evaluate(const Expr& expr) {
    circuit_.spend(1);
    switch (expr.op) {
      case Op::constant:
        return {expr.value};
      case Op::local:
        return local(expr.slot);
      case Op::read: {
        Alternatives elements;
        for (const auto& [when, field] : fields_of(expr)) elements.push_back({when, fields_[field]});
        return values_.select(std::move(elements), expr.type);
      }
      case Op::both:
      case Op::either:
        return connect(expr);
      case Op::choose: {
        const Gate is_first = holds(expr.args[0]);
        if (is_first <= Circuit::always) return evaluate(expr.args[is_first == Circuit::always ? 1 : 2]);
        return values_.select(
            {evaluate_if(is_first, expr.args[1]), evaluate_if(circuit_.negation(is_first), expr.args[2])}, expr.type);
      }
      case Op::let:
        for (std::size_t i = 0; i < expr.args.size(); ++i) local(expr.slot + i) = evaluate(expr.args[i]);
        return local(expr.slot + expr.args.size() - 1);
      case Op::reduce: {
        Alternatives items;
        collect(expr, 1, Circuit::always, items);
        return values_.reduce(expr, std::move(items));
      }
      case Op::mover:
        return {Int{0}};
      default:
        return apply(expr);
    }
  }

  Alternative evaluate_if(Gate when, const Expr& expr) {
    assumed_.push_back(when);
    Alternative result{when, evaluate(expr)};
    assumed_.pop_back();
    return result;
  }

  /// An operation or a call. Rules apply one to the same operands over and over, so the results are kept.
  Guarded apply(const Expr& expr) {
    const std::size_t first = operands_.size();
    for (const Expr& arg : expr.args) operands_.push_back(evaluate(arg));
    const std::span<const Guarded> args(operands_.data() + first, expr.args.size());
    const bool is_call = expr.op == Op::call;
    const bool is_worth_keeping = is_call ? !has_written_ : !std::ranges::all_of(args, &Guarded::is_known);
    const std::optional<Application> key =
        is_worth_keeping ? application(is_call ? model_.functions[expr.slot].body : expr, is_call, args) : std::nullopt;
    Guarded result;
    if (const auto kept = key ? results_.find(*key) : results_.end(); kept != results_.end()) {
      result = kept->second;
    } else {
      if (key) std::ranges::copy_if(args, std::back_inserter(kept_operands_), std::not_fn(&Guarded::is_known));
      const std::size_t searches = searches_;
      result = is_call ? call(expr, args) : values_.operate(expr, args);
      if (key && searches == searches_) results_.emplace(*key, result);
    }
    operands_.resize(first);
    return result;
  }

  /// None unless each operand is a small number, or unknown and so told by its address.
  static std::optional<Application> application(const Expr& expr, bool is_call, std::span<const Guarded> args) {
    Application key{reinterpret_cast<std::uintptr_t>(&expr) + (is_call ? 1U : 0U)};
    if (args.size() >= key.size()) return std::nullopt;
    for (std::size_t i = 0; i < args.size(); ++i) {
      const Guarded& arg = args[i];
      if (arg.is_known() && !(arg.value.is_number() && std::in_range<std::int32_t>(arg.value.number())))
        return std::nullopt;
      key.at(i + 1) = arg.is_known() ? static_cast<detail::Word>((2 * arg.value.number()) + 1)
                                     : reinterpret_cast<std::uintptr_t>(arg.unknown.get());
    }
    return key;
  }

  Guarded call(const Expr& expr, std::span<const Guarded> args) {
    const std::size_t caller = std::exchange(frame_, locals_.size());
    locals_.insert(locals_.end(), args.begin(), args.end());
    Guarded result = evaluate(model_.functions[expr.slot].body);
    locals_.resize(std::exchange(frame_, caller));
    return result;
  }

  Guarded connect(const Expr& expr) {
    const Gate decisive = expr.op == Op::both ? Circuit::never : Circuit::always;
    std::vector<Gate> gates;
    const std::size_t outer = assumed_.size();
    for (const Expr& arg : expr.args) {
      if (!gates.empty()) assumed_.push_back(expr.op == Op::both ? gates.back() : circuit_.negation(gates.back()));
      if (gates.emplace_back(holds(arg)) == decisive) break;
    }
    assumed_.resize(outer);
    return GuardedValues::of_truth(expr.op == Op::both ? circuit_.all(gates) : circuit_.any(gates));
  }

  Alternatives domain_of(const Expr& each) { return values_.items(evaluate(each.args[0]), each.args[0].type); }

  void collect(const Expr& reduction, std::size_t at, Gate when, Alternatives& items) {
    if (when == Circuit::never) return;
    if (at == reduction.args.size()) {
      items.push_back(evaluate_if(when, reduction.args[0]));
    } else if (const Expr& clause = reduction.args[at]; clause.op != Op::each) {
      collect(reduction, at + 1, circuit_.both(when, holds(clause)), items);
    } else {
      for (const auto& [is_in, item] : domain_of(clause)) {
        local(clause.slot) = item;
        collect(reduction, at + 1, circuit_.both(when, is_in), items);
      }
    }
  }

  void bind(const Rule& rule, std::size_t bound, Gate when) {
    if (when == Circuit::never) return;
    if (bound == rule.parameters.size()) {
      add_move(rule, circuit_.both(when, holds(rule.guard)));
      return;
    }
    for (const auto& [is_in, item] : domain_of(rule.parameters[bound])) {
      for (const auto& [is_it, value] : values_.choices(item)) {
        local(bound) = value;
        bind(rule, bound + 1, circuit_.both(when, circuit_.both(is_in, is_it)));
      }
    }
  }

  void add_move(const Rule& rule, Gate guard) {
    if (guard == Circuit::never) return;
    legal_ = guard;
    cost_ = {Int{1}};
    const std::vector<Guarded> arguments = locals_;
    Gate left = Circuit::never;
    run(rule.body, Circuit::always, left);
    CircuitTask::Move move{legal_, cases_of(cost_), {}};
    circuit_.spend(fields_.size() / 4);
    for (std::size_t field = 0; field < fields_.size(); ++field) {
      if (fields_[field].is_known() || fields_[field].unknown != before_[field].unknown) note_changes(field, move);
    }
    fields_ = before_;
    has_written_ = false;
    locals_ = arguments;
    if (legal_ != Circuit::never) moves_.insert(std::move(move));
    if (moves_.size() > most_moves) throw TooHard();
  }

  CircuitTask::Cases cases_of(const Guarded& number) {
    CircuitTask::Cases cases;
    for (const auto& [when, then] : values_.choices(number)) cases.emplace_back(then.value.number(), when);
    return cases;
  }

  void note_changes(std::size_t field, CircuitTask::Move& move) {
    std::size_t var = layout_.first_var(field);
    const auto note = [&](CircuitTask::Cases cases) {
      std::erase_if(cases, [](const auto& one) { return one.second == Circuit::never; });
      std::ranges::sort(cases);
      const auto stays = [&](const auto& one) {
        return one.second == circuit_.test(var, ValueSet().set(static_cast<std::size_t>(one.first)));
      };
      if (!std::ranges::all_of(cases, stays)) move.changes.emplace_back(var, std::move(cases));
    };
    if (term_of(field)->form == Form::cells) {
      const std::vector<Gate> was = values_.bits(before_[field]);
      const std::vector<Gate> is = values_.bits(fields_[field]);
      for (const std::size_t place : model_.board.cells().places()) {
        if (is[place] != was[place]) note({{0, circuit_.negation(is[place])}, {1, is[place]}});
        ++var;
      }
    } else if (!is_known(term_of(field))) {
      const std::vector<Value>& spelled = term_of(field)->values;
      CircuitTask::Cases cases;
      for (const auto& [when, then] : values_.choices(fields_[field])) {
        for (std::size_t code = 0; code < spelled.size(); ++code) {
          if (layout_.vars()[var].codes[code] && spelled[code] == then.value) cases.emplace_back(code, when);
        }
      }
      note(std::move(cases));
    }
  }

  /// A target is resolved before any is written, as a swap needs.
  std::function<void(const Guarded&)> writer(const Expr& target, Gate when) {
    const auto write = [this, &target](Guarded& place, Gate where, const Guarded& value) {
      place = values_.select({{where, value}, {circuit_.negation(where), place}}, target.type);
    };
    if (target.op == Op::local)
      return [=, this, &target](const Guarded& value) { write(local(target.slot), when, value); };
    return [=, this, fields = fields_of(target)](const Guarded& value) {
      has_written_ = true;
      for (const auto& [is_it, field] : fields) write(fields_[field], circuit_.both(when, is_it), value);
    };
  }

  /// `left` holds where the innermost loop has been left.
  void run(const std::vector<Statement>& body, Gate reached, Gate& left) {
    for (const Statement& statement : body) {
      const Gate when = circuit_.both(reached, circuit_.negation(left));
      if (when == Circuit::never) return;
      const std::vector<Gate> outer = std::exchange(assumed_, {legal_, when});
      run(statement, when, left);
      assumed_ = outer;
    }
  }

  void run(const Statement& statement, Gate when, Gate& left) {
    using Verb = Statement::Verb;
    const std::vector<Expr>& args = statement.args;
    switch (statement.verb) {
      case Verb::let:
        local(args[0].slot) = evaluate(args[1]);
        break;
      case Verb::assign:
        writer(args[0], when)(evaluate(args[1]));
        break;
      case Verb::swap: {
        const std::array held{evaluate(args[0]), evaluate(args[1])};
        const std::array writers{writer(args[0], when), writer(args[1], when)};
        writers[0](held[1]);
        writers[1](held[0]);
        break;
      }
      case Verb::branch:
        branch(statement, when, left);
        break;
      case Verb::loop: {
        Gate has_left = Circuit::never;
        for (const auto& [is_in, item] : domain_of(args[0])) {
          local(args[0].slot) = item;
          run(statement.bodies[0], circuit_.both(when, is_in), has_left);
        }
        break;
      }
      case Verb::require:
        legal_ = circuit_.both(legal_, circuit_.either(circuit_.negation(when), holds(args[0])));
        break;
      case Verb::leave:
        left = circuit_.either(left, when);
        break;
      case Verb::cost:
        cost_ = values_.select({{when, evaluate(args[0])}, {circuit_.negation(when), cost_}}, {});
        break;
      case Verb::roll:
      case Verb::again:
        throw TooHard();
      case Verb::say:
      case Verb::prefer:
        break;
    }
  }

  void branch(const Statement& statement, Gate rest, Gate& left) {
    std::vector<Gate> taken;
    for (const Expr& condition : statement.args) {
      const Gate is_met = rest == Circuit::never ? rest : holds(condition);
      taken.push_back(circuit_.both(rest, is_met));
      rest = circuit_.both(rest, circuit_.negation(is_met));
    }
    taken.push_back(rest);
    for (std::size_t i = 0; i < statement.bodies.size(); ++i) run(statement.bodies[i], taken[i], left);
  }

  const Model& model_;
  const Cases& layout_;
  CircuitTask& task_;
  Circuit& circuit_;
  GuardedValues values_;
  std::vector<Guarded> before_;
  std::vector<Guarded> fields_;
  std::vector<Guarded> locals_;
  std::size_t frame_ = 0;
  std::vector<Gate> assumed_;  ///< What holds wherever the result that is being worked out matters.
  std::size_t searches_ = 0;   ///< How many results have rested on that.
  bool has_written_ = false;
  std::vector<Guarded> operands_;
  std::unordered_map<Application, Guarded, Hash> results_;
  std::vector<Guarded> kept_operands_;  ///< So that no other value gets their addresses.
  Gate legal_ = Circuit::never;
  Guarded cost_;
  std::set<CircuitTask::Move> moves_;
};

/// The codes that play could reach if a var kept every code that it ever had.
std::vector<ValueSet> codes_in_reach(CircuitTask& task, const detail::Key& start) {
  std::vector<ValueSet> codes;
  for (const GroundVariable& var : task.circuit.vars())
    codes.push_back(ValueSet().set(runtime::get_bits(start.data(), var.offset, var.bits)));
  for (std::vector<ValueSet> before; before != codes;) {
    before = codes;
    const std::vector<bool> may_hold = task.circuit.may_hold(codes);
    for (const CircuitTask::Move& move : task.moves) {
      if (!may_hold[move.legal]) continue;
      for (const auto& [var, cases] : move.changes) {
        for (const auto& [code, when] : cases) {
          if (may_hold[when]) codes[var].set(static_cast<std::size_t>(code));
        }
      }
    }
  }
  return codes;
}

}  // namespace

std::optional<CircuitTask> find_circuit(const Model& model, const detail::Key* start, Allowance allowance) {
  if (model.is_game || model.has_chance || !model.goal) return std::nullopt;
  try {
    const Cases layout(model, allowance);
    std::vector<GroundVariable> vars = layout.vars();
    CircuitTask task{Circuit(vars, allowance), {}, Circuit::never, Circuit::never, {}};
    CircuitBuilder(model, layout, task).build();
    if (start == nullptr) return task;
    const std::vector<ValueSet> codes = codes_in_reach(task, *start);
    if (std::ranges::equal(codes, vars, {}, {}, &GroundVariable::codes)) return task;
    // Built again, it leaves out what lies behind walls, which would hide symmetries and shorten distances.
    for (std::size_t var = 0; var < vars.size(); ++var) vars[var].codes = codes[var];
    task = {Circuit(vars, allowance), {}, Circuit::never, Circuit::never, {}};
    CircuitBuilder(model, layout, task).build();
    return task;
  } catch (const TooHard&) {
    return std::nullopt;
  }
}

}  // namespace ramify::rules

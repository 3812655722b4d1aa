#include "ground/guarded.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>

#include "rules/interpret/apply.hpp"

namespace ramify::rules {
namespace {

constexpr Gate never = Circuit::never;
constexpr Gate always = Circuit::always;
constexpr std::size_t most_totals = 256;
/// Sums of numbers below this cannot overflow.
constexpr Int largest_addend = Int{1} << 30;

Guarded unknown_of(Unknown::Form form, std::vector<Gate> bits, Alternatives parts, Value value = {}) {
  return {std::move(value), std::make_shared<const Unknown>(Unknown{form, std::move(bits), std::move(parts)})};
}

bool has_form(const Guarded& value, Unknown::Form form) { return !value.is_known() && value.unknown->form == form; }

Int addend(const Value& value) {
  if (value.number() <= -largest_addend || value.number() >= largest_addend) throw TooHard();
  return value.number();
}

}  // namespace

Guarded GuardedValues::of_truth(Gate gate) {
  return gate <= always ? Guarded{Int{gate == always ? 1 : 0}} : unknown_of(Form::truth, {gate}, {});
}

Guarded GuardedValues::of_bits(std::vector<Gate> bits) {
  CellSet cells;
  for (std::size_t place = 0; place < bits.size(); ++place) {
    if (bits[place] > always) return unknown_of(Form::cells, std::move(bits), {});
    if (bits[place] == always) cells.insert(place);
  }
  return {cells};
}

Guarded GuardedValues::of_items(Alternatives items) {
  std::erase_if(items, [](const Alternative& item) { return item.when == never; });
  std::vector<Value> values;
  for (const Alternative& item : items) {
    if (item.when != always || !item.then.is_known()) return unknown_of(Form::list, {}, std::move(items));
    values.push_back(item.then.value);
  }
  return {values};
}

Guarded GuardedValues::of_choices(const Alternatives& choices) {
  Alternatives merged;
  std::vector<std::vector<Gate>> ways;
  for (const Alternative& choice : choices) {
    if (choice.when == never) continue;
    circuit_.spend(1 + (merged.size() / 8));
    const auto same =
        std::ranges::find_if(merged, [&](const auto& other) { return other.then.value == choice.then.value; });
    const auto at = static_cast<std::size_t>(same - merged.begin());
    if (at == merged.size()) {
      merged.push_back(choice);
      ways.emplace_back();
    }
    ways[at].push_back(choice.when);
  }
  if (merged.size() == 1) return merged[0].then;
  for (std::size_t i = 0; i < merged.size(); ++i) {
    if (ways[i].size() > 1) merged[i].when = circuit_.any(ways[i]);
  }
  return unknown_of(Form::choice, {}, std::move(merged));
}

Guarded GuardedValues::select(Alternatives alternatives, Type type) {
  std::erase_if(alternatives, [](const Alternative& one) { return one.when == never; });
  if (alternatives.size() == 1) return alternatives[0].then;
  if (type.is(Kind::boolean)) {
    std::vector<Gate> ways;
    for (const auto& [when, then] : alternatives) ways.push_back(circuit_.both(when, truth(then)));
    return of_truth(circuit_.any(ways));
  }
  if (std::ranges::all_of(alternatives, [](const Alternative& one) { return one.then.is_known(); }))
    return of_choices(alternatives);
  if (type.is(Kind::cells)) {
    std::vector<std::vector<Gate>> sets;
    sets.reserve(alternatives.size());
    for (const Alternative& one : alternatives) sets.push_back(bits(one.then));
    std::vector<Gate> merged = sets[0];
    for (std::size_t place = 0; place < merged.size(); ++place) {
      if (std::ranges::all_of(sets, [&](const auto& set) { return set[place] == merged[place]; })) continue;
      std::vector<Gate> ways(sets.size());
      for (std::size_t i = 0; i < sets.size(); ++i) ways[i] = circuit_.both(alternatives[i].when, sets[i][place]);
      merged[place] = circuit_.any(ways);
    }
    return of_bits(std::move(merged));
  }
  Alternatives parts;
  for (const auto& [when, then] : alternatives) {
    for (Alternative& part : type.is_list() ? items(then, type) : choices(then))
      parts.push_back({circuit_.both(when, part.when), std::move(part.then)});
  }
  return type.is_list() ? of_items(std::move(parts)) : of_choices(parts);
}

Gate GuardedValues::truth(const Guarded& value) {
  if (value.is_known()) return value.value.truth() ? always : never;
  if (has_form(value, Form::truth)) return value.unknown->bits[0];
  std::vector<Gate> ways;
  for (const auto& [when, then] : choices(value)) ways.push_back(then.value.truth() ? when : never);
  return circuit_.any(ways);
}

std::vector<Gate> GuardedValues::bits(const Guarded& set) {
  circuit_.spend(model_.board.places() / 8);
  if (has_form(set, Form::cells)) return set.unknown->bits;
  std::vector<Gate> found(model_.board.places(), never);
  for (const auto& [when, then] : choices(set)) {
    for (const std::size_t place : then.value.cells().places()) found[place] = circuit_.either(found[place], when);
  }
  return found;
}

Alternatives GuardedValues::items(const Guarded& collection, Type type) {
  if (has_form(collection, Form::list)) return collection.unknown->parts;
  Alternatives found;
  if (!type.is_list()) {
    const std::vector<Gate> members = bits(collection);
    for (std::size_t place = 0; place < members.size(); ++place) {
      if (members[place] != never) found.push_back({members[place], {model_.board.point(place)}});
    }
    return found;
  }
  const Alternatives lists = choices(collection);
  const bool are_ranges = std::ranges::all_of(lists, [](const auto& list) { return list.then.value.is_range(); });
  std::map<Int, Gate> numbers;
  for (const auto& [when, list] : lists) {
    circuit_.spend(static_cast<std::uint64_t>(list.value.size()));
    for (Int at = 0; at < list.value.size(); ++at) {
      if (!are_ranges || lists.size() == 1) {
        found.push_back({when, {list.value[at]}});
        continue;
      }
      Gate& is_in = numbers[list.value[at].number()];
      is_in = circuit_.either(is_in, when);
    }
  }
  for (const auto& [number, when] : numbers) found.push_back({when, {number}});
  return found;
}

Alternatives GuardedValues::choices(const Guarded& value) {
  if (value.is_known()) return {{always, value}};
  const Unknown& unknown = *value.unknown;
  if (unknown.form == Form::truth) return {{circuit_.negation(unknown.bits[0]), {Int{0}}}, {unknown.bits[0], {Int{1}}}};
  if (unknown.form == Form::sum) return totals(value);
  if (unknown.form != Form::choice) throw TooHard();
  return unknown.parts;
}

/// A sum stays unordered for as long as it is added to.
Guarded GuardedValues::add(std::span<const Guarded> addends) {
  Int constant = 0;
  Alternatives parts;
  for (const Guarded& one : addends) {
    const bool is_sum = has_form(one, Form::sum);
    if (one.is_known() || is_sum) constant += addend(one.value);
    if (is_sum) parts.insert(parts.end(), one.unknown->parts.begin(), one.unknown->parts.end());
    if (!is_sum && !one.is_known()) parts.push_back({always, one});
  }
  circuit_.spend(parts.size());
  return parts.empty() ? Guarded{constant} : unknown_of(Form::sum, {}, std::move(parts), constant);
}

Guarded GuardedValues::scaled(const Guarded& number, Int factor) {
  if (has_form(number, Form::sum)) {
    std::vector<Guarded> addends{{addend(number.value) * factor}};
    for (const Alternative& part : number.unknown->parts) addends.push_back(scaled(part.then, factor));
    return add(addends);
  }
  Alternatives products = choices(number);
  for (Alternative& product : products) product.then.value = addend(product.then.value) * factor;
  return of_choices(products);
}

/// A sum of two is spelled out, which also shows a symmetry that reverses its parts.
Alternatives GuardedValues::totals(const Guarded& sum) {
  const bool is_short = sum.unknown->parts.size() <= 2;
  const Int constant = sum.value.number();
  Alternatives found{{always, {constant}}};
  std::vector<std::pair<Gate, Int>> terms;
  for (const Alternative& part : sum.unknown->parts) {
    std::map<Int, std::vector<Gate>> ways;
    for (const auto& [when, then] : choices(part.then)) {
      if (then.value.truth()) terms.emplace_back(when, addend(then.value));
      circuit_.spend(found.size());
      for (const Alternative& before : found) {
        std::vector<Gate>& to_total = ways[before.then.value.number() + then.value.number()];
        if (is_short) to_total.push_back(circuit_.both(before.when, when));
      }
    }
    if (ways.size() > most_totals) throw TooHard();
    found.clear();
    for (const auto& [total, gates] : ways) found.push_back({circuit_.any(gates), {total}});
  }
  if (is_short || found.empty()) {
    std::erase_if(found, [](const Alternative& total) { return total.when == never; });
    return found;
  }
  const Int least = found[0].then.value.number();
  const auto code_of = [&](const Alternative& total) {
    const auto code = static_cast<std::size_t>(total.then.value.number() - least);
    if (code >= ValueSet().size()) throw TooHard();
    return ValueSet().set(code);
  };
  ValueSet codes;
  for (const Alternative& total : found) codes |= code_of(total);
  const Gate gate = circuit_.sum(terms, least - constant, codes);
  for (Alternative& total : found) total.when = circuit_.total(gate, code_of(total));
  return found;
}

std::optional<Value> GuardedValues::applied(const Expr& expr, std::span<const Value> args) {
  if (expr.op == Op::join)
    circuit_.spend(static_cast<std::uint64_t>(args[0].size()) + static_cast<std::uint64_t>(args[1].size()));
  try {
    return apply(model_, expr, args);
  } catch (const Fault&) {
    circuit_.spend(200);
    return std::nullopt;
  }
}

/// Applies the operation to every combination of the operands' values.
Guarded GuardedValues::in_every_way(const Expr& expr, std::span<const Guarded> args) {
  std::vector<Alternatives> options;
  options.reserve(args.size());
  for (const Guarded& arg : args) options.push_back(choices(arg));
  const bool is_test = expr.type.is(Kind::boolean);
  Alternatives results;
  std::vector<std::size_t> taken(args.size());
  std::vector<Value> values(args.size());
  for (bool goes_on = std::ranges::none_of(options, &Alternatives::empty); goes_on;) {
    circuit_.spend(1);
    for (std::size_t i = 0; i < args.size(); ++i) values[i] = options[i][taken[i]].then.value;
    if (std::optional<Value> result = applied(expr, values); result && (!is_test || result->truth())) {
      Gate when = always;
      for (std::size_t i = 0; i < args.size(); ++i) when = circuit_.both(when, options[i][taken[i]].when);
      results.push_back({when, {std::move(*result)}});
    }
    goes_on = false;
    for (std::size_t i = 0; i < args.size() && !goes_on; ++i) {
      taken[i] = (taken[i] + 1) % options[i].size();
      goes_on = taken[i] != 0;
    }
  }
  if (!is_test) return of_choices(results);
  std::vector<Gate> ways;
  ways.reserve(results.size());
  for (const Alternative& result : results) ways.push_back(result.when);
  return of_truth(circuit_.any(ways));
}

Gate GuardedValues::equal(const Guarded& a, const Guarded& b, Type type) {
  if (a.is_known() && b.is_known()) return a.value == b.value ? always : never;
  std::vector<Gate> parts;
  if (type.is(Kind::cells)) {
    for (const Gate differs : bits(combine_sets(Op::toggle, bits(a), bits(b))))
      parts.push_back(circuit_.negation(differs));
    return circuit_.all(parts);
  }
  if (!type.is_list()) {
    const Alternatives others = choices(b);
    for (const auto& [when, then] : choices(a)) {
      circuit_.spend(1 + (others.size() / 8));
      for (const Alternative& other : others) {
        if (other.then.value == then.value) parts.push_back(circuit_.both(when, other.when));
      }
    }
    return circuit_.any(parts);
  }
  const std::array lists{items(a, type), items(b, type)};
  const std::array listed{elements(lists[0], type.item()), elements(lists[1], type.item())};
  const Guarded size = length(lists[0]);
  parts.push_back(equal(size, length(lists[1]), {}));
  for (std::size_t i = 0; i < std::min(listed[0].size(), listed[1].size()); ++i) {
    Gate is_past_end = never;
    for (const auto& [when, then] : choices(size)) {
      if (std::cmp_less_equal(then.value.number(), i)) is_past_end = circuit_.either(is_past_end, when);
    }
    parts.push_back(circuit_.either(is_past_end, equal(listed[0][i], listed[1][i], type.item())));
  }
  return circuit_.all(parts);
}

Alternatives GuardedValues::earliest(Alternatives alternatives) {
  Gate none_yet = always;
  for (Alternative& one : alternatives) {
    const Gate holds = std::exchange(one.when, circuit_.both(none_yet, one.when));
    none_yet = circuit_.both(none_yet, circuit_.negation(holds));
  }
  return alternatives;
}

Guarded GuardedValues::extreme(const Alternatives& items, bool is_least) {
  std::map<Int, std::vector<Gate>> ways;
  for (const auto& [when, item] : items) {
    for (const Alternative& choice : choices(item))
      ways[choice.then.value.number()].push_back(circuit_.both(when, choice.when));
  }
  Alternatives occurring;
  for (const auto& [number, gates] : ways) occurring.push_back({circuit_.any(gates), {number}});
  if (!is_least) std::ranges::reverse(occurring);
  return of_choices(earliest(std::move(occurring)));
}

Guarded GuardedValues::length(const Alternatives& items) {
  std::vector<Guarded> counts;
  counts.reserve(items.size());
  for (const Alternative& item : items) counts.push_back(of_truth(item.when));
  return add(counts);
}

std::vector<Guarded> GuardedValues::elements(const Alternatives& items, Type type) {
  std::vector<Alternatives> candidates(items.size());
  std::vector<Gate> count_is{always};
  for (const auto& [when, item] : items) {
    std::vector<Gate> next(count_is.size() + 1, never);
    for (std::size_t count = 0; count < count_is.size(); ++count) {
      next[count + 1] = circuit_.both(count_is[count], when);
      if (next[count + 1] != never) candidates[count].push_back({next[count + 1], item});
      if (count_is[count] != never)
        next[count] = circuit_.either(next[count], circuit_.both(count_is[count], circuit_.negation(when)));
    }
    circuit_.spend(next.size() / 8);
    count_is = std::move(next);
  }
  std::vector<Guarded> found;
  for (Alternatives& at_index : candidates) {
    if (!at_index.empty()) found.push_back(select(std::move(at_index), type));
  }
  return found;
}

Guarded GuardedValues::operate_on_lists(const Expr& expr, std::span<const Guarded> args) {
  const std::size_t list = expr.op == Op::member ? 1 : 0;
  const Type type = expr.args[list].type;
  Alternatives parts = items(args[list], type);
  if (expr.op == Op::length) return length(parts);
  if (expr.op == Op::join) {
    std::ranges::copy(items(args[1], type), std::back_inserter(parts));
    return of_items(std::move(parts));
  }
  if (expr.op == Op::item) {
    const std::vector<Guarded> listed = elements(parts, type.item());
    Alternatives picked;
    for (const auto& [when, index] : choices(args[1])) {
      const auto at = static_cast<std::size_t>(index.value.number());
      if (at < listed.size()) picked.push_back({when, listed[at]});
    }
    return select(std::move(picked), expr.type);
  }
  if (expr.op != Op::member && expr.op != Op::locate) throw TooHard();
  Alternatives matches;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Gate is_it = circuit_.both(parts[i].when, equal(parts[i].then, args[1 - list], type.item()));
    matches.push_back({is_it, expr.op == Op::member ? Guarded{Int{1}} : length({parts.data(), parts.data() + i})});
  }
  if (expr.op == Op::locate) return select(earliest(std::move(matches)), {});
  std::vector<Gate> ways;
  ways.reserve(matches.size());
  for (const Alternative& match : matches) ways.push_back(match.when);
  return of_truth(circuit_.any(ways));
}

Guarded GuardedValues::operate(const Expr& expr, std::span<const Guarded> args) {
  const auto any_is = [&](Form form) {
    return std::ranges::any_of(args, [&](const auto& arg) { return has_form(arg, form); });
  };
  const auto unknowns = std::ssize(args) - std::ranges::count_if(args, &Guarded::is_known);
  if (unknowns == 0) {
    values_.clear();
    for (const Guarded& arg : args) values_.push_back(arg.value);
    std::optional<Value> result = applied(expr, values_);
    return result ? Guarded{std::move(*result)} : of_choices({});
  }
  if (expr.op == Op::negation) return of_truth(circuit_.negation(truth(args[0])));
  if (expr.op == Op::ensure) return args[1];
  if (expr.op == Op::equal)
    return of_truth(equal(args[0], args[1], expr.args[expr.args[0].type.kind == Kind::unknown ? 1 : 0].type));
  if (expr.op == Op::list) {
    Alternatives parts;
    for (const Guarded& arg : args) parts.push_back({always, arg});
    return of_items(std::move(parts));
  }
  if (unknowns > 1 || any_is(Form::sum)) {
    if (expr.op == Op::add) return add(args);
    if (expr.op == Op::subtract) return add(std::array{args[0], scaled(args[1], -1)});
  }
  if (any_is(Form::list) || (any_is(Form::cells) && expr.op == Op::locate)) return operate_on_lists(expr, args);
  const bool merges_sets = expr.op >= Op::set && expr.op <= Op::remove && unknowns > 1;
  return merges_sets || any_is(Form::cells) ? operate_on_sets(expr, args) : in_every_way(expr, args);
}

Guarded GuardedValues::reduce(const Expr& expr, Alternatives items) {
  std::vector<Gate> gates;
  std::vector<Guarded> addends;
  Guarded united{CellSet()};
  switch (expr.reduction) {
    case Reduction::any:
      for (const auto& [when, item] : items) gates.push_back(circuit_.both(when, truth(item)));
      return of_truth(circuit_.any(gates));
    case Reduction::all:
      for (const auto& [when, item] : items) {
        const Gate holds = truth(item);
        if (holds != always) gates.push_back(circuit_.either(circuit_.negation(when), holds));
      }
      return of_truth(circuit_.all(gates));
    case Reduction::sum:
      for (const auto& [when, item] : items)
        addends.push_back(select({{when, item}, {circuit_.negation(when), {Int{0}}}}, {}));
      return add(addends);
    case Reduction::unite:
      for (const auto& [when, item] : items)
        united = combine_sets(Op::unite, bits(united),
                              bits(combine_sets(Op::intersect, bits(item), std::vector(model_.board.places(), when))));
      return united;
    case Reduction::list:
      return of_items(std::move(items));
    case Reduction::first:
      return select(earliest(std::move(items)), expr.type);
    default:
      return extreme(items, expr.reduction == Reduction::least);
  }
}

}  // namespace ramify::rules

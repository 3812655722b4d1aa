#include "games/circuit.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "ground/terms.hpp"

namespace ramify::games {

using rules::TooHard;

void insist(bool holds) {
  if (!holds) throw TooHard();
}

Sum Sum::of(Literal literal) {
  Sum sum(static_cast<Int>(literal % 2));
  if (literal > always) sum.terms[literal / 2] = literal % 2 == 0 ? 1 : -1;
  return sum;
}

Sum Sum::plus(const Sum& other, Int factor) const {
  const auto small = [](Int number) {
    if (number > Int{1} << 24 || number < -(Int{1} << 24)) throw TooHard();
    return number;
  };
  Sum sum = *this;
  sum.constant = small(constant) + (small(factor) * small(other.constant));
  for (const auto& [gate, times] : other.terms) {
    sum.terms[gate] += factor * times;
    if (small(sum.terms[gate]) == 0) sum.terms.erase(gate);
  }
  return sum;
}

std::size_t Circuit::input(Range range) {
  if (range.low < -(Int{1} << 24) || range.high > Int{1} << 24) throw TooHard();
  gates_.push_back({Gate::Kind::input, {}, {}});
  ranges_.push_back(range);
  return gates_.size() - 1;
}

Literal Circuit::add(Gate gate) {
  const auto [found, fresh] = numbers_.try_emplace(gate, gates_.size());
  if (fresh) {
    gates_.push_back(std::move(gate));
    ranges_.push_back({0, 1});
  }
  return simplified(2 * found->second);
}

Literal Circuit::simplified(Literal literal) const {
  const Range known = range(literal / 2);
  return known.low == known.high ? static_cast<Literal>(known.low) ^ (literal % 2) : literal;
}

Sum Circuit::simplified(const Sum& sum) const {
  Sum simpler(sum.constant);
  for (const auto& [gate, factor] : sum.terms) {
    const Range known = range(gate);
    if (known.low == known.high) simpler.constant += factor * known.low;
    if (known.low != known.high) simpler.terms.emplace_hint(simpler.terms.end(), gate, factor);
  }
  return simpler;
}

Literal Circuit::all(const std::vector<Literal>& inputs) {
  if (inputs.size() == 2 && (inputs[0] ^ inputs[1]) == 1) return never;
  std::vector<Literal> flat;
  for (const Literal given : inputs) {
    const Literal input = simplified(given);
    if (input == never) return never;
    if (input % 2 == 0 && gates_[input / 2].kind == Gate::Kind::all) {
      for (const Literal inner : gates_[input / 2].inputs) flat.push_back(simplified(inner));
    } else {
      flat.push_back(input);
    }
  }
  std::erase(flat, always);
  if (flat.size() < 2) return flat.empty() ? always : flat[0];
  spend(flat.size());
  std::ranges::sort(flat);
  flat.erase(std::ranges::unique(flat).begin(), flat.end());
  const auto clash = [](Literal a, Literal b) { return (a ^ b) == 1; };
  if (flat[0] == never || std::ranges::adjacent_find(flat, clash) != flat.end()) return never;
  return flat.size() == 1 ? flat[0] : add({Gate::Kind::all, std::move(flat), {}});
}

Literal Circuit::any(std::vector<Literal> inputs) {
  for (Literal& input : inputs) input ^= 1;
  return all(inputs) ^ 1;
}

Literal Circuit::positive(const Sum& sum) {
  const Range known = range(sum);
  if (known.low > 0 || known.high <= 0) return known.low > 0 ? always : never;
  const Sum open = simplified(sum);
  std::vector<Literal> raising;
  for (const auto& [gate, factor] : open.terms) {
    if (ranges_[gate] == Range{0, 1}) raising.push_back((2 * gate) + (factor < 0 ? 1 : 0));
  }
  if (raising.size() == open.terms.size()) {
    if (raising.size() == 1 || known.high == 1) return all(raising);
    if (known.low == 0) return any(raising);
  }
  if (open.terms.begin()->second < 0) return add({Gate::Kind::positive, {}, 1 - open}) ^ 1;
  return add({Gate::Kind::positive, {}, open});
}

std::vector<Literal> Circuit::reached(Flood flood) {
  const auto number = static_cast<std::size_t>(std::ranges::find(floods_, flood) - floods_.begin());
  spend(flood.within.size() * (1 + number));
  if (number == floods_.size()) floods_.push_back(std::move(flood));
  std::vector<Literal> cells = floods_[number].within;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    if (cells[place] != never) cells[place] = add({Gate::Kind::reached, {}, {}, number, place});
  }
  return cells;
}

Range Circuit::range(std::size_t gate) const {
  const auto found = assumed_.find(gate);
  return found == assumed_.end() ? ranges_[gate] : found->second;
}

Range Circuit::range(const Sum& sum) const {
  Range total{sum.constant, sum.constant};
  for (const auto& [gate, factor] : sum.terms) {
    const Range known = range(gate);
    total.low += factor * (factor > 0 ? known.low : known.high);
    total.high += factor * (factor > 0 ? known.high : known.low);
  }
  return total;
}

bool Circuit::assume(Literal literal) {
  literal = simplified(literal);
  if (literal <= always) return literal == always;
  const bool holds = literal % 2 == 0;
  const Gate& known = gates_[literal / 2];
  narrow(literal / 2, {Int{holds}, Int{holds}});
  if (known.kind == Gate::Kind::all && holds)
    return std::ranges::all_of(known.inputs, [&](Literal input) { return assume(input); });
  if (known.kind != Gate::Kind::positive || known.sum.terms.size() != 1) return true;
  const auto [gate, factor] = *known.sum.terms.begin();
  if (factor != 1) return true;
  Range left = range(gate);
  if (holds) left.low = std::max(left.low, 1 - known.sum.constant);
  if (!holds) left.high = std::min(left.high, -known.sum.constant);
  narrow(gate, left);
  return left.low <= left.high;
}

std::set<std::size_t> Circuit::support(const Sum& sum) {
  std::set<std::size_t> met;
  std::vector<std::size_t> waiting;
  const auto meet = [&](std::size_t gate) {
    spend(1);
    if (gate != 0 && met.insert(gate).second) waiting.push_back(gate);
  };
  for (const auto& term : sum.terms) meet(term.first);
  while (!waiting.empty()) {
    const Gate& next = gates_[waiting.back()];
    waiting.pop_back();
    for (const Literal input : next.inputs) meet(input / 2);
    for (const auto& term : next.sum.terms) meet(term.first);
    if (next.kind != Gate::Kind::reached) continue;
    for (const Literal input : floods_[next.flood].seed) meet(input / 2);
    for (const Literal input : floods_[next.flood].within) meet(input / 2);
  }
  std::erase_if(met, [&](std::size_t gate) { return gates_[gate].kind != Gate::Kind::input; });
  return met;
}

Int Circuit::evaluate(const Sum& sum, const Inputs& inputs) {
  Int total = sum.constant;
  for (const auto& [gate, factor] : sum.terms) total += factor * evaluate(gate, inputs);
  return total;
}

Int Circuit::evaluate(std::size_t gate, const Inputs& inputs) {
  const Gate& known = gates_[gate];
  if (known.kind == Gate::Kind::input) return inputs.at(gate);
  if (known.kind == Gate::Kind::reached) throw TooHard();
  spend(1);
  if (known.kind == Gate::Kind::positive) return Int{evaluate(known.sum, inputs) > 0};
  return Int{std::ranges::all_of(
      known.inputs, [&](Literal input) { return std::cmp_not_equal(evaluate(input / 2, inputs), input % 2); })};
}

/// By ranges, or else by trying every value of a few inputs, under the assumptions that depend on those alone.
bool Circuit::is_never_negative(const Sum& sum) {
  if (range(sum).low >= 0) return true;
  const std::set<std::size_t> read = support(sum);
  Inputs inputs;
  Int cases = 1;
  for (const std::size_t gate : read) {
    inputs[gate] = range(gate).low;
    cases *= range(gate).high - range(gate).low + 1;
    if (cases > 1024) return false;
  }
  Assumptions local = assumed_;
  std::erase_if(local, [&](const auto& one) { return !std::ranges::includes(read, support(Sum::of(2 * one.first))); });
  const auto is_met = [&](const auto& one) {
    const Int value = evaluate(one.first, inputs);
    return value >= one.second.low && value <= one.second.high;
  };
  for (; cases > 0; --cases) {
    if (evaluate(sum, inputs) < 0 && std::ranges::all_of(local, is_met)) return false;
    for (auto& [gate, value] : inputs) {
      if (++value <= range(gate).high) break;
      value = range(gate).low;
    }
  }
  return true;
}

}  // namespace ramify::games

#include "ground/circuit.hpp"

#include <algorithm>
#include <functional>
#include <map>

namespace ramify::rules {

Circuit::Circuit(std::vector<GroundVariable> vars, Allowance allowance)
    : vars_(std::move(vars)), left_(allowance), nodes_{{Kind::any, 0, 0, {}}, {Kind::all, 0, 0, {}}} {}

Gate Circuit::share(Node node) {
  spend(2 + (node.inputs.size() / 4));
  std::uint64_t hash = (8 * static_cast<std::uint64_t>(node.number)) + static_cast<std::uint64_t>(node.kind);
  if (node.codes.any()) hash ^= std::hash<ValueSet>()(node.codes);
  for (const Gate input : node.inputs) hash = (hash * 0x9e3779b97f4a7c15) + input;
  for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
    if (nodes_[at->second] == node) return at->second;
  }
  nodes_.push_back(std::move(node));
  return by_hash_.emplace(hash, static_cast<Gate>(size() - 1))->second;
}

Gate Circuit::test(std::size_t var, ValueSet codes) {
  codes &= vars_[var].codes;
  if (codes.none()) return never;
  return codes == vars_[var].codes ? always : share({Kind::test, static_cast<Int>(var), codes, {}});
}

Gate Circuit::total(Gate sum, ValueSet codes) {
  codes &= nodes_[sum].codes;
  if (codes.none()) return never;
  return codes == nodes_[sum].codes ? always : share({Kind::total, 0, codes, {sum}});
}

Int Circuit::subject(Gate gate) const {
  const Node& node = nodes_[gate];
  if (node.kind == Kind::total) return std::ssize(vars_) + node.inputs[0];
  return node.kind == Kind::test ? node.number : -1;
}

Gate Circuit::retest(Gate gate, ValueSet codes) {
  const Node& node = nodes_[gate];
  return node.kind == Kind::test ? test(static_cast<std::size_t>(node.number), codes) : total(node.inputs[0], codes);
}

Gate Circuit::both(Gate a, Gate b) {
  if (a == never || b == always || a == b) return a;
  return a == always || b == never ? b : all({a, b});
}

Gate Circuit::either(Gate a, Gate b) {
  if (a == always || b == never || a == b) return a;
  return a == never || b == always ? b : any({a, b});
}

/// Nested gates of its kind are flattened, and tests of one var merged.
Gate Circuit::combine(Kind kind, const std::vector<Gate>& inputs) {
  const Gate decisive = kind == Kind::all ? never : always;
  std::vector<Gate> flat;
  flat.reserve(inputs.size());
  for (const Gate input : inputs) {
    if (input == decisive) return decisive;
    const Node& node = nodes_[input];
    node.kind == kind ? flat.insert(flat.end(), node.inputs.begin(), node.inputs.end())
                      : flat.insert(flat.end(), input);
  }
  std::ranges::sort(flat, {}, [&](Gate gate) { return std::pair(subject(gate), gate); });
  std::size_t kept = 0;
  for (const Gate gate : flat) {
    if (kept > 0 && subject(gate) >= 0 && subject(flat[kept - 1]) == subject(gate)) {
      const ValueSet earlier = nodes_[flat[kept - 1]].codes;
      const ValueSet codes = kind == Kind::all ? earlier & nodes_[gate].codes : earlier | nodes_[gate].codes;
      flat[kept - 1] = retest(gate, codes);
      if (flat[kept - 1] == decisive) return decisive;
    } else if (kept == 0 || flat[kept - 1] != gate) {
      flat[kept++] = gate;
    }
  }
  flat.resize(kept);
  if (kept == 0) return kind == Kind::all ? always : never;
  return kept == 1 ? flat[0] : share({kind, 0, 0, std::move(flat)});
}

Gate Circuit::negation(Gate input) {
  if (input <= always) return input == never ? always : never;
  const Node& node = nodes_[input];
  if (subject(input) >= 0) return retest(input, ~node.codes);
  return node.kind == Kind::negation ? node.inputs[0] : share({Kind::negation, 0, 0, {input}});
}

Gate Circuit::sum(const std::vector<std::pair<Gate, Int>>& terms, Int least, ValueSet codes) {
  std::map<Gate, Int> merged;
  for (const auto& [gate, number] : terms) merged[gate] += number;
  std::vector<Gate> inputs;
  inputs.reserve(merged.size());
  for (const auto& [gate, number] : merged) inputs.push_back(share({Kind::term, number, 0, {gate}}));
  return share({Kind::sum, least, codes, std::move(inputs)});
}

Gate Circuit::add_fixpoint() {
  nodes_.push_back({Kind::fixpoint, 0, 0, {never}});
  return static_cast<Gate>(size() - 1);
}

ValueSet Circuit::implied(Gate gate, std::size_t var) const {
  const Node& node = nodes_[gate];
  if (node.kind == Kind::test && node.number == static_cast<Int>(var)) return node.codes;
  ValueSet codes = vars_[var].codes;
  for (std::size_t i = 0; node.kind == Kind::all && i < node.inputs.size(); ++i) codes &= implied(node.inputs[i], var);
  return codes;
}

std::vector<bool> Circuit::may_hold(const std::vector<ValueSet>& codes) {
  std::vector<bool> holds(size());
  const auto may = [&](Gate input) { return holds[input]; };
  for (bool goes_on = true; std::exchange(goes_on, false);) {
    spend(size() / 8);
    for (Gate gate = 0; gate < size(); ++gate) {
      const Node& node = nodes_[gate];
      if (holds[gate]) continue;
      if (node.kind == Kind::test) {
        holds[gate] = (node.codes & codes[static_cast<std::size_t>(node.number)]).any();
      } else if (node.kind == Kind::any) {
        holds[gate] = std::ranges::any_of(node.inputs, may);
      } else {
        holds[gate] = (node.kind != Kind::all && node.kind != Kind::fixpoint) || std::ranges::all_of(node.inputs, may);
      }
      goes_on = goes_on || holds[gate];
    }
  }
  return holds;
}

}  // namespace ramify::rules

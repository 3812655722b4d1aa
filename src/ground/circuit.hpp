// Conditions on a position as a circuit. Gates are shared and their inputs unordered, so conditions that differ only
// in the order of their parts are one gate.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ground/operators.hpp"

namespace ramify::rules {

using Gate = std::uint32_t;

class Circuit {
 public:
  static constexpr Gate never = 0;
  static constexpr Gate always = 1;

  enum class Kind : std::uint8_t {
    test,  ///< The var `number` has one of the `codes`.
    all,
    any,
    negation,
    term,      ///< `number` if its input holds, and else 0.
    sum,       ///< Of terms. It is `number` plus one of the `codes`.
    total,     ///< Its input, a sum, has one of the `codes`.
    fixpoint,  ///< Its input, which may lead back to it: then the fewest such gates hold.
  };

  struct Node {
    Kind kind;
    Int number = 0;
    ValueSet codes = 0;
    std::vector<Gate> inputs;  ///< Earlier gates, except for a fixpoint.

    friend bool operator==(const Node&, const Node&) = default;
  };

  /// Each var only ever has one of its `codes`. Building throws `TooHard` once it passes the allowance.
  Circuit(std::vector<GroundVariable> vars, Allowance allowance);

  const std::vector<GroundVariable>& vars() const { return vars_; }
  std::size_t size() const { return nodes_.size(); }
  const Node& operator[](Gate gate) const { return nodes_[gate]; }
  void spend(std::uint64_t steps) { left_.spend(steps); }

  Gate test(std::size_t var, ValueSet codes);
  Gate all(const std::vector<Gate>& inputs) { return combine(Kind::all, inputs); }
  Gate any(const std::vector<Gate>& inputs) { return combine(Kind::any, inputs); }
  Gate both(Gate a, Gate b);
  Gate either(Gate a, Gate b);
  Gate negation(Gate input);
  /// Of the numbers whose gates hold. It can only be `least` plus one of the `codes`.
  Gate sum(const std::vector<std::pair<Gate, Int>>& terms, Int least, ValueSet codes);
  Gate total(Gate sum, ValueSet codes);
  Gate add_fixpoint();
  void define(Gate fixpoint, Gate input) { nodes_[fixpoint].inputs = {input}; }

  /// The codes that the var must have if the gate holds, as far as its own inputs show.
  ValueSet implied(Gate gate, std::size_t var) const;
  /// By gate: false only if it fails wherever each var has one of these codes.
  std::vector<bool> may_hold(const std::vector<ValueSet>& codes);

 private:
  /// What a test or a total is about, and -1 for other gates.
  Int subject(Gate gate) const;
  /// The same test or total, of other codes.
  Gate retest(Gate gate, ValueSet codes);
  Gate combine(Kind kind, const std::vector<Gate>& inputs);
  Gate share(Node node);

  std::vector<GroundVariable> vars_;
  Allowance left_;
  std::vector<Node> nodes_;
  std::unordered_multimap<std::uint64_t, Gate> by_hash_;
};

}  // namespace ramify::rules

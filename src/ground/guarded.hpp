// Values that depend on an unknown position: each alternative is guarded by a gate. Nothing splits into cases, so the
// size stays near that of the rules. Where the rules would fault, a value may be anything.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "ground/circuit.hpp"

namespace ramify::rules {

struct Unknown;

struct Guarded {
  Value value;  ///< If it is known; or the constant part of a sum.
  std::shared_ptr<const Unknown> unknown = nullptr;

  bool is_known() const { return unknown == nullptr; }
};

struct Alternative {
  Gate when;
  Guarded then;
};

using Alternatives = std::vector<Alternative>;

struct Unknown {
  enum class Form : std::uint8_t {
    truth,   ///< bits[0]
    cells,   ///< A bit for each place.
    choice,  ///< The parts are known, and one of them holds.
    list,    ///< Of the parts that hold.
    sum,     ///< Of the parts, which are truths or choices.
  };

  Form form;
  std::vector<Gate> bits;
  Alternatives parts;
};

/// The language's operations on such values. Throws `TooHard`.
class GuardedValues {
 public:
  GuardedValues(const Model& model, Circuit& circuit) : model_(model), circuit_(circuit) {}

  static Guarded of_truth(Gate gate);
  static Guarded of_bits(std::vector<Gate> bits);
  static Guarded of_items(Alternatives items);
  /// At most one of them holds.
  Guarded select(Alternatives alternatives, Type type);

  Gate truth(const Guarded& value);
  std::vector<Gate> bits(const Guarded& set);
  /// Of a list or a set.
  Alternatives items(const Guarded& collection, Type type);
  /// The known values that it may have.
  Alternatives choices(const Guarded& value);

  Guarded operate(const Expr& expr, std::span<const Guarded> args);
  Guarded reduce(const Expr& expr, Alternatives items);

 private:
  using Form = Unknown::Form;

  Guarded of_choices(const Alternatives& choices);
  /// None for a fault.
  std::optional<Value> applied(const Expr& expr, std::span<const Value> args);
  Guarded in_every_way(const Expr& expr, std::span<const Guarded> args);
  Guarded add(std::span<const Guarded> addends);
  Guarded scaled(const Guarded& number, Int factor);
  Alternatives totals(const Guarded& sum);
  Gate equal(const Guarded& a, const Guarded& b, Type type);
  /// Each alternative, where it is the first that holds.
  Alternatives earliest(Alternatives alternatives);
  Guarded extreme(const Alternatives& items, bool is_least);
  Guarded length(const Alternatives& items);
  /// By index.
  std::vector<Guarded> elements(const Alternatives& items, Type type);
  Guarded operate_on_lists(const Expr& expr, std::span<const Guarded> args);
  Guarded operate_on_sets(const Expr& expr, std::span<const Guarded> args);
  Gate bit_at(const std::vector<Gate>& bits, Point cell) const;
  Guarded combine_sets(Op op, std::vector<Gate> bits, const std::vector<Gate>& others);
  Guarded flood(std::span<const Guarded> args);
  Guarded ray(Point from, Point step, const std::vector<Gate>& within);
  Gate has_line(const std::vector<Gate>& bits, Int length);

  const Model& model_;
  Circuit& circuit_;
  std::vector<Value> values_;  ///< Room for operands.
};

}  // namespace ramify::rules

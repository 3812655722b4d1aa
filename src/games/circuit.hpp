// Truths and numbers that depend on a position which is not known. Equal gates are made once, so they compare equal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "ground/allowance.hpp"

namespace ramify::games {

using rules::Int;
using rules::Range;

/// Throws `TooHard` unless the analysis can go on.
void insist(bool holds);

/// Twice a gate's number, plus 1 if it is negated.
using Literal = std::size_t;
inline constexpr Literal never = 0;
inline constexpr Literal always = 1;

/// A constant, and gates times their factors, of which none is 0.
struct Sum {
  Sum(Int number = 0) : constant(number) {}
  static Sum of(Literal literal);

  /// Adds a multiple of another. Throws `TooHard` long before it could overflow.
  Sum plus(const Sum& other, Int factor = 1) const;
  friend Sum operator-(const Sum& a, const Sum& b) { return a.plus(b, -1); }
  friend auto operator<=>(const Sum&, const Sum&) = default;

  Int constant;
  std::map<std::size_t, Int> terms;
};

/// Gates are simplified under the assumptions in force. Throws `TooHard` when its allowance is spent.
class Circuit {
 public:
  struct Gate {
    enum class Kind : std::uint8_t { input, all, positive, reached };

    Kind kind;
    std::vector<Literal> inputs;  ///< Of `all`.
    Sum sum;                      ///< Of `positive`.
    std::size_t flood = 0;        ///< Of `reached`.
    std::size_t place = 0;

    friend auto operator<=>(const Gate&, const Gate&) = default;
  };

  /// Each member is by place.
  struct Flood {
    std::vector<Literal> seed;
    std::vector<Literal> within;
    std::vector<std::vector<std::size_t>> steps;

    friend bool operator==(const Flood&, const Flood&) = default;
  };

  using Assumptions = std::map<std::size_t, Range>;  ///< By gate.
  using Inputs = std::map<std::size_t, Int>;         ///< Values, by gate.

  explicit Circuit(rules::Allowance allowance) : left_(allowance) { input({0, 0}); }

  const Gate& gate(std::size_t number) const { return gates_[number]; }
  const Flood& flood(std::size_t number) const { return floods_[number]; }

  /// Returns the gate's number.
  std::size_t input(Range range);
  Literal all(const std::vector<Literal>& inputs);
  Literal any(std::vector<Literal> inputs);
  Literal positive(const Sum& sum);
  /// For each place, whether the flood reaches it.
  std::vector<Literal> reached(Flood flood);

  Range range(std::size_t gate) const;
  Range range(const Sum& sum) const;
  Sum simplified(const Sum& sum) const;
  /// False if it cannot hold.
  bool assume(Literal literal);
  void narrow(std::size_t gate, Range range) { assumed_[gate] = range; }
  const Assumptions& assumptions() const { return assumed_; }
  void forget() { assumed_.clear(); }

  /// The inputs that it depends on.
  std::set<std::size_t> support(const Sum& sum);
  /// `inputs` holds its support. A flood is `TooHard`.
  Int evaluate(const Sum& sum, const Inputs& inputs);
  /// Whether it is 0 or more under the assumptions. It may miss that.
  bool is_never_negative(const Sum& sum);

  void spend(std::uint64_t steps) { left_.spend(steps); }

 private:
  Literal add(Gate gate);
  Literal simplified(Literal literal) const;
  Int evaluate(std::size_t gate, const Inputs& inputs);

  rules::Allowance left_;
  std::vector<Gate> gates_;
  std::vector<Range> ranges_;
  std::map<Gate, std::size_t> numbers_;
  std::vector<Flood> floods_;
  Assumptions assumed_;
};

}  // namespace ramify::games

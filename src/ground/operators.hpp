// A model's moves as operators: conditions on single vars of a key, and effects that each read at most one.
// However a puzzle was phrased, the same moves come out, so what is derived from these serves every phrasing.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/model/meter.hpp>
#include <vector>

#include "ground/allowance.hpp"
#include "rules/model/model.hpp"

namespace ramify::rules {

/// A set of the values that a var's bits can spell.
using ValueSet = std::bitset<256>;

/// A ground variable, or var: the smallest part of a key. It is an element that holds a number or a cell, one cell of a
/// set, or the mover.
struct GroundVariable {
  static constexpr std::size_t mover = SIZE_MAX;

  std::size_t variable;
  std::size_t element;
  std::size_t place;  ///< For a cell of a set.
  std::size_t offset;
  std::size_t bits;
  ValueSet codes;  ///< Those within its type.
};

struct Condition {
  std::size_t var;
  ValueSet allowed;
};

struct Effect {
  std::size_t var;
  std::optional<std::size_t> source;
  /// The new code, by the source's code before the move. Without a source, the one new code.
  std::vector<std::uint8_t> codes;
};

/// It is exact in every position that is within its types, `distinct` included, and cannot fault there.
struct Operator {
  std::vector<Condition> conditions;  ///< Without those that `distinct` implies.
  std::vector<Effect> effects;        ///< Only those that can change something.
  Int cost;
  bool again;
};

struct Operators {
  std::vector<GroundVariable> vars;
  /// A position's moves are the operators whose conditions hold there, unless a game is over.
  std::vector<Operator> moves;
};

/// None if a var has more than 256 values, a move can fault, or the work passes its allowance.
std::optional<Operators> find_operators(const Model& model, Allowance allowance = {});

/// The operators and goals of rules that may count what has been placed, or fault where play never goes.
struct Counted {
  /// 1 if the var has one of the codes.
  struct Addend {
    std::size_t var;
    ValueSet codes;

    friend bool operator==(const Addend&, const Addend&) = default;
  };

  Operators operators;
  std::vector<std::vector<Condition>> goals;
  std::vector<std::vector<Condition>>
      faults;  ///< The cases in which the rules may fail, and which the rest leaves out.
  /// If there are any, the last var is their sum, while that is below 256. It is in no key, and no effect names it.
  std::vector<Addend> addends;
};

/// A `fill` is taken to go in order. None if there are more operators than `most`, or as above.
std::optional<Counted> find_counted_operators(const Model& model, std::size_t most, Allowance allowance);

class Program;

/// Found once for the program, when an allowance first suffices. The result is as if none had been tried before.
const Operators* operators_of(const Program& program, Allowance allowance = {});

/// The cases in which a truth-valued expression, such as the goal, holds. They may overlap. None as above.
std::optional<std::vector<std::vector<Condition>>> find_cases(const Model& model, const Expr& condition,
                                                              Allowance allowance = {});

}  // namespace ramify::rules

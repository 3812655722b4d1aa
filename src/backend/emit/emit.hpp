// Writes a model as a C++ struct that satisfies `Puzzle` or `Game`.
#pragma once

#include <string>

#include "backend/emit/expressions.hpp"
#include "ground/operators.hpp"
#include "rules/analyse/symmetry.hpp"

namespace ramify::rules {

/// Freestanding source that defines `struct Rules`, whose `State` is `{ Word w[words]; }`, the key.
/// It does not depend on the start. `operators` may be null.
std::string emit_rules(const Model& model, const Operators* operators, const Symmetry& symmetry, bool hints);

/// Code in two parts: what goes before `struct Rules`, and its members.
struct Code {
  std::string definitions;
  std::string members;
};

/// `struct State`, with `get<n>` and `set<n>` for variable n.
std::string emit_state(const Model& model, ExpressionWriter& writer);
/// `moves`, in declared order.
Code emit_moves(const Model& model, ExpressionWriter& writer);
/// `folded_moves`, if another order of the moves' loops is quicker. Otherwise empty.
std::string emit_reordered_moves(const Model& model, ExpressionWriter& writer);
/// `canonical` and `orbit`; and `folded_moves`, from the moves' families if they form any, else by reordering.
Code emit_folding(const Model& model, const Operators* operators, const Symmetry& symmetry, ExpressionWriter& writer);

}  // namespace ramify::rules

// A puzzle reduced to conditions and effects on vars. Everything in this folder is derived from it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ground/operators.hpp"
#include "rules/program.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify::derive {

using detail::Key;
using detail::Meter;
using detail::Word;
using rules::Operator;
using rules::ValueSet;

/// The codes that each var may have.
using Case = std::vector<ValueSet>;

struct GroundTask {
  const rules::Model& model;
  std::vector<rules::GroundVariable> vars;
  std::vector<Operator> moves;
  /// A position is a goal exactly when it fits one of these. None if they are too many to list.
  std::optional<std::vector<Case>> goals;

  std::uint8_t code(const Word* key, std::size_t var) const {
    return static_cast<std::uint8_t>(rules::runtime::get_bits(key, vars[var].offset, vars[var].bits));
  }
  void put(Word* key, std::size_t var, Word code) const {
    rules::runtime::put_bits(key, vars[var].offset, vars[var].bits, code);
  }
  const rules::Variable& variable(std::size_t var) const { return model.variables[vars[var].variable]; }

  /// A variable's vars, which are consecutive.
  std::vector<std::size_t> vars_of(std::size_t variable) const;
  Case case_of(const std::vector<rules::Condition>& conditions) const;
  bool allows(const Operator& move, const Key& position) const;
  /// Writes the move's effects to `next`, a copy of the position.
  void apply(const Operator& move, const Word* position, Word* next) const {
    for (const rules::Effect& effect : move.effects)
      put(next, effect.var, effect.codes[effect.source ? code(position, *effect.source) : 0]);
  }
  Key after(const Operator& move, const Key& position) const;
  bool has_unit_costs() const;
};

enum class Goals : std::uint8_t { skipped, wanted };

/// None for a game, for rules that have no operators, and if the goals are wanted and too many to list.
std::optional<GroundTask> ground_task(const rules::Program& program, Goals goals, rules::Allowance allowance = {});
/// The allowance beyond which grounding is not worth trying.
std::uint64_t most_steps_for(const rules::Model& model);

/// How many positions the types allow.
double positions_at_most(const rules::Model& model);
/// Whether they are so few that no analysis repays its milliseconds.
inline bool is_small(const rules::Model& model) { return positions_at_most(model) <= 5000; }
/// Whether an array of numbers or cells is `distinct`.
bool has_arrangement(const rules::Model& model);

std::vector<std::uint8_t> members(const ValueSet& codes);
/// Whether the effect hands these codes of its source on unchanged.
bool copies(const rules::Effect& effect, const ValueSet& codes);

}  // namespace ramify::derive

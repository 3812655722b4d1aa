// The cell of the board that each ground variable speaks of.
#pragma once

#include <cstddef>
#include <optional>

#include "ground/operators.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify::games {

/// For a cell of a set, or an element of an array over cells.
inline std::optional<std::size_t> place_of(const rules::Model& model, const rules::GroundVariable& var) {
  if (var.variable == rules::GroundVariable::mover) return std::nullopt;
  const rules::Variable& variable = model.variables[var.variable];
  if (variable.type.is(rules::Kind::cells)) return var.place;
  if (!variable.is_array || !variable.index_type.is(rules::Kind::cell)) return std::nullopt;
  const rules::Point cell = rules::items_of(model.board, variable.domain)[var.element].point();
  return model.board.contains(cell) ? std::optional(model.board.place(cell)) : std::nullopt;
}

inline std::size_t code_in(const std::uint64_t* key, const rules::GroundVariable& var) {
  return rules::runtime::get_bits(key, var.offset, var.bits);
}

/// Every operator of a game has a condition on the mover, which is the last var.
inline int player_of(const rules::Operator& move) { return move.conditions.back().allowed[0] ? 0 : 1; }

}  // namespace ramify::games

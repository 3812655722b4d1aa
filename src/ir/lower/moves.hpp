// Lowers a model's moves: the loops over their arguments, their guards and their statements.
#pragma once

#include <cstdint>

#include "ir/lower/expressions.hpp"

namespace ramify::ir {

enum class Order : std::uint8_t { declared, quickest };

/// Emits every child. With `unpacks_arrays`, an array's element may leave its type in mid-move without a trap.
void lower_moves(Expressions& code, Order order, bool unpacks_arrays);

/// Whether `Order::quickest` is another order.
bool has_quicker_order(const rules::Model& model);

}  // namespace ramify::ir

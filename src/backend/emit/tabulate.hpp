// Works out beforehand what depends only on one cell, such as a cell's neighbours.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

struct CellTable {
  std::size_t slot;           ///< Of the local that holds the cell.
  std::vector<Value> values;  ///< By place. Those off the board mean nothing.
};

/// None unless the expression is a loop that reads one cell and nothing of the position, faults for no cell of the
/// board, and takes fewer than `steps_left`, which it lessens.
std::optional<CellTable> tabulate_by_cell(const Model& model, const Expr& expr, std::uint64_t& steps_left);

}  // namespace ramify::rules

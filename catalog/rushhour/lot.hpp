// Reads a Rush Hour board.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "catalog/entry.hpp"

namespace ramify::catalog::rushhour {

/// The board as the picture that the rules take, from one run of characters or from a grid.
/// Throws `InputError` unless each letter makes one straight car, and the red car `A` lies in a row.
std::string read_lot(std::string_view text);

/// The boards of a file: one a line, perhaps among other fields, or grids.
std::vector<Level> split_lots(std::string_view text);

}  // namespace ramify::catalog::rushhour

// Reads a Rush Hour board.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notation/pack.hpp"

namespace ramify::rushhour {

struct Lot {
  std::string picture;  ///< As the rules take it.
  char red;
};

/// From one run of characters or from a grid, which may also hold the rules' own `symbols`. Throws `InputError`
/// unless each letter makes one straight car, and the red car lies in a row.
///
/// The red car is `red` if that is not 0. Otherwise it is the one that a `>` points from, or else A, unless only a car
/// with another usual name for it lies in the middle row.
Lot read_lot(std::string_view text, std::string_view symbols, char red);

/// The boards of a file: one a line, perhaps among other fields, or grids.
std::vector<notation::Level> split_lots(std::string_view text);

}  // namespace ramify::rushhour

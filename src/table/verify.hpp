// Two checks of a table: checksums catch a damaged file, and the rules catch a wrong value.
#pragma once

#include "scale/table/tally.hpp"
#include "table/table.hpp"

namespace ramify::table {

/// `assumes` has the hints that the table was built with.
struct Verification : Tally {
  bool exhaustive = false;  ///< Every image of every position held, which proves the values without those hints.
};

/// Throws `MachineError` for the first fault, naming the file and the block or position.
Verification verify(Table& table, Meter& meter);

}  // namespace ramify::table

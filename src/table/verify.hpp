// Two checks of a table: checksums catch a damaged file, and the rules catch a wrong value.
#pragma once

#include "scale/table/tally.hpp"
#include "table/table.hpp"

namespace ramify::table {

/// Throws `MachineError` for the first fault, naming the file and the block or position.
Tally verify(Table& table, Meter& meter);

}  // namespace ramify::table

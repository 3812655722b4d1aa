// Tables of rules with chance, which are of format 2. A code ends in one more word, the part of the worth that its
// record holds: 0 for the value, the error and the order, and in a game 1 for the chances of a win and of a draw.
#pragma once

#include <filesystem>
#include <string>

#include "chance/census.hpp"
#include "table/table.hpp"

namespace ramify::table {

/// Throws `InputError` if the table does not hold the position.
chance::Worth worth_in(Table& table, const Key& position);

struct ChanceTally {
  chance::Census census;
  chance::Worth start;
  std::uint64_t bytes = 0;
};

/// These throw `Stopped`, and leave the file as it was.
ChanceTally build_with_chance(const Task& task, const std::string& notation, const std::filesystem::path& path,
                              Meter& meter, Result& result);
/// Checks every byte, solves the rules again, and throws `MachineError` for the first value that differs.
ChanceTally verify_with_chance(Table& table, Meter& meter, Result& result);

}  // namespace ramify::table

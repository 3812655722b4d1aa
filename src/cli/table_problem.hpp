// From a table file, POSITION and `--after` to a problem that a verb can work on.
#pragma once

#include <memory>
#include <string>

#include "cli/problem.hpp"
#include "table/table.hpp"

namespace ramify::cli {

struct TableProblem : Problem {
  std::shared_ptr<table::Table> table;
};

/// Reads whichever of POSITION, `--after` and the budgets the verb has. The table's rules are the problem's.
TableProblem open_table(const std::string& path, const Arguments& arguments);
/// For many positions. The table must outlive it.
Loader table_loader(const table::Table& table, const std::string& path, const Arguments& arguments);

}  // namespace ramify::cli

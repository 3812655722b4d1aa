// Solves every position in reach of a task's start, and writes the table.
#pragma once

#include <filesystem>
#include <string>

#include "solve/task.hpp"
#include "table/coding.hpp"
#include "table/tally.hpp"

namespace ramify::table {

/// `notation` names the catalog model, if the task is one. When it is stopped, the file is left as it was.
Tally build(const Task& task, const std::string& notation, const std::filesystem::path& path, Meter& meter);

/// Throws `InputError` if a folder or a device is there.
void require_file_path(const std::filesystem::path& path);

/// A search folds positions its own way. Called on a sample of them, this guards against a compiler that learns to
/// join positions which the table's symmetries keep apart: the table would lack them.
void check_folding(const detail::Space& space, const Word* key, const Coding& coding);

}  // namespace ramify::table

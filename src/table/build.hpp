// Solves every position in reach of a task's start, and writes the table.
#pragma once

#include <filesystem>
#include <ramify/scale/job.hpp>
#include <string>

#include "plan/task.hpp"
#include "scale/table/tally.hpp"

namespace ramify::table {

/// `notation` names the catalog model, if the task is one. When it is stopped, the file is left as it was.
Tally build(const Task& task, const std::string& notation, const std::filesystem::path& path, Meter& meter);

/// The same on disk and across ranks. The job must have a folder. Only rank 0's tally is complete.
scale::Measured<Tally> build_at_scale(const Task& task, const std::string& notation, const std::filesystem::path& path,
                                      Meter& meter, const detail::Job& job);

}  // namespace ramify::table

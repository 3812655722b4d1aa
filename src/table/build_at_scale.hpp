// Builds a table on disk and across ranks.
#pragma once

#include <filesystem>
#include <ramify/scale/job.hpp>
#include <string>

#include "solve/task.hpp"
#include "table/tally.hpp"

namespace ramify::table {

/// As `build`. The job must have a folder. Rank 0 writes the file, and only its tally is complete.
scale::Measured<Tally> build_at_scale(const Task& task, const std::string& notation, const std::filesystem::path& path,
                                      Meter& meter, const detail::Job& job);

}  // namespace ramify::table

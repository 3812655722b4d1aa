// The whole command line, which the program and the Python package both run.
#pragma once

#include <string>
#include <vector>

namespace ramify::cli {

/// Returns the exit code. It takes over the process's signals, so it is the last thing that a process does.
int run_command(const std::vector<std::string>& words);

}  // namespace ramify::cli

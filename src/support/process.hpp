// Runs another program, without a shell.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ramify {

/// The program's path: the name itself if it has a slash, else the first match on PATH.
std::optional<std::string> find_program(const std::string& name);

struct Finished {
  bool ok;
  std::string output;  ///< Standard output and error together.
};

/// `command[0]` is a path. `poll` is called while it runs; if that throws, the program is ended.
Finished run_program(const std::vector<std::string>& command, const std::function<void()>& poll = {});

/// Ends every program that is running, as the process must before a signal ends it. A signal handler may call it.
void end_programs();

}  // namespace ramify

// The two ways a run can fail. A spent budget is not one: see `Stopped`.
#pragma once

#include <stdexcept>

namespace ramify {

/// The user's input is at fault (exit 2). The message names the place and the cause.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The machine failed: the disk, a damaged file, a lost process (exit 4).
class MachineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ramify

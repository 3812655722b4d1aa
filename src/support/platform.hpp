// What is particular to Linux, each with a POSIX equivalent. `ramify::scale` holds it, so it uses no other library.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#ifndef __linux__
extern char** environ;  // POSIX has it, but puts it in no header.
#endif

namespace ramify {

/// The reading and the writing end, which no started program inherits. Throws `std::system_error`.
std::array<int, 2> open_pipe();

/// Gives later threads at least this much stack, where the system allows a default to be set.
void widen_thread_stacks(std::size_t bytes);

/// The memory that this process holds, or else the most that it has held.
std::size_t resident_bytes();

/// The running program's file. Empty if it is not known.
std::filesystem::path program_path();

/// Text that differs between machines unless code tuned for one runs on the other.
std::string describe_cpu();

/// For GCC or Clang, after the source file: they make a library for this CPU that this process can load.
std::vector<std::string> native_library_flags();

}  // namespace ramify

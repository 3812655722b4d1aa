#include "support/platform.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <string_view>
#include <system_error>

namespace ramify {
namespace {

#ifdef __x86_64__
constexpr const char* for_this_cpu = "-march=native";
#else
constexpr const char* for_this_cpu = "-mcpu=native";
#endif

}  // namespace

#ifdef __linux__

std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  return ends;
}

void widen_thread_stacks(std::size_t bytes) {
  pthread_attr_t attributes;
  if (pthread_getattr_default_np(&attributes) != 0) return;
  if (std::size_t size = 0; pthread_attr_getstacksize(&attributes, &size) == 0 && size < bytes) {
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_setattr_default_np(&attributes);
  }
  pthread_attr_destroy(&attributes);
}

std::size_t resident_bytes() {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::filesystem::path program_path() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::string describe_cpu() {
  std::string text;
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line) && !line.empty();) {
    for (const std::string_view field : {"vendor_id", "cpu family", "model", "flags", "Features", "CPU "}) {
      if (line.starts_with(field)) text += line;
    }
  }
  return text;
}

// The program supplies the C library, and linking is quicker without it.
std::vector<std::string> native_library_flags() { return {for_this_cpu, "-fPIC", "-shared", "-nostdlib", "-lgcc"}; }

#else

std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category());
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return ends;
}

void widen_thread_stacks(std::size_t /*bytes*/) {}

std::size_t resident_bytes() {
#ifdef __APPLE__
  constexpr std::size_t unit = 1;
#else
  constexpr std::size_t unit = 1024;
#endif
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_maxrss) * unit;
}

std::filesystem::path program_path() {
  Dl_info found{};
  std::error_code ignored;
  return dladdr(for_this_cpu, &found) != 0 ? std::filesystem::canonical(found.dli_fname, ignored) : "";
}

std::string describe_cpu() {
  utsname names{};
  uname(&names);
  return std::string(names.machine) + ' ' + names.nodename;
}

std::vector<std::string> native_library_flags() { return {for_this_cpu, "-fPIC", "-shared"}; }

#endif

}  // namespace ramify

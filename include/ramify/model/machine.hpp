// The cores and memory that this process may use.
#pragma once

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>
#include <fstream>
#include <string>
#include <thread>

namespace ramify::detail {

inline unsigned machine_cores() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return static_cast<unsigned>(CPU_COUNT(&allowed));
  }
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

/// The least of `most` and the limits of this process's cgroups (version 1 or 2) and their ancestors.
inline std::size_t within_cgroups(std::size_t most) {
  const auto obey = [&](const std::string& file) {
    if (std::size_t limit = 0; std::ifstream(file) >> limit) most = std::min(most, limit);
  };
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::") && line.find(":memory:") == std::string::npos) continue;
    for (std::string path = line.substr(line.rfind(':') + 1) + '/'; path.find('/') != std::string::npos;) {
      path.erase(path.rfind('/'));
      obey("/sys/fs/cgroup" + path + "/memory.max");
      obey("/sys/fs/cgroup/memory" + path + "/memory.limit_in_bytes");
    }
  }
  return most;
}

inline std::size_t machine_memory() {
  static const std::size_t bytes = [] {
    auto most = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      if (rlimit limit{}; getrlimit(resource, &limit) == 0) most = std::min<std::size_t>(most, limit.rlim_cur);
    }
    return within_cgroups(most);
  }();
  return bytes;
}

}  // namespace ramify::detail

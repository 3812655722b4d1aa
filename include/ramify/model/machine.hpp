// The cores and memory that this process may use. They are read once.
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

struct Resources {
  std::size_t cores;
  std::size_t memory;
};

/// Lowers `most` to the limits of a process's cgroups (version 1 or 2) and their ancestors. Each line of `listing` is
/// `ID:CONTROLLERS:PATH`, and only the path may hold a colon. Without cgroups it changes nothing.
inline Resources within_cgroups(Resources most, const std::string& listing = "/proc/self/cgroup",
                                const std::string& root = "/sys/fs/cgroup") {
  const auto obey_memory = [&](const std::string& file) {
    if (std::size_t limit = 0; std::ifstream(file) >> limit) most.memory = std::min(most.memory, limit);
  };
  const auto obey_quota = [&](std::istream& quotas, std::istream& periods) {
    long long quota = 0;
    long long period = 0;
    if (quotas >> quota && periods >> period && quota > 0 && period > 0) {
      most.cores = std::min(most.cores, static_cast<std::size_t>((quota + period - 1) / period));
    }
  };
  std::ifstream groups(listing);
  for (std::string id, controllers, path;
       std::getline(groups, id, ':') && std::getline(groups, controllers, ':') && std::getline(groups, path);) {
    const std::string mount = std::string(root).append("/").append(controllers);
    const std::string listed = ',' + controllers + ',';
    for (path += '/'; path.find('/') != std::string::npos;) {
      const std::string folder = mount + path.erase(path.rfind('/'));
      if (controllers.empty()) {
        obey_memory(folder + "/memory.max");
        std::ifstream both(folder + "/cpu.max");
        obey_quota(both, both);
      }
      if (listed.find(",memory,") != std::string::npos) obey_memory(folder + "/memory.limit_in_bytes");
      if (listed.find(",cpu,") != std::string::npos) {
        std::ifstream quota(folder + "/cpu.cfs_quota_us");
        std::ifstream period(folder + "/cpu.cfs_period_us");
        obey_quota(quota, period);
      }
    }
  }
  return most;
}

/// What this process shares with the other ranks on its machine.
inline const Resources& node_resources() {
  static const Resources resources = within_cgroups(
      {std::max(1U, std::thread::hardware_concurrency()),
       static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(sysconf(_SC_PAGESIZE))});
  return resources;
}

inline unsigned machine_cores() {
  static const auto cores = static_cast<unsigned>([] {
    std::size_t most = node_resources().cores;
#ifdef CPU_COUNT
    if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
      most = std::min(most, static_cast<std::size_t>(CPU_COUNT(&allowed)));
    }
#endif
    return most;
  }());
  return cores;
}

inline std::size_t machine_memory() {
  static const std::size_t bytes = [] {
    std::size_t most = node_resources().memory;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      if (rlimit limit{}; getrlimit(resource, &limit) == 0) most = std::min<std::size_t>(most, limit.rlim_cur);
    }
    return most;
  }();
  return bytes;
}

}  // namespace ramify::detail

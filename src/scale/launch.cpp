#include "scale/launch.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdlib>
#include <string>
#include <string_view>

#include "support/errors.hpp"

namespace ramify::detail {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_one_of_many() {
  if (!variable("RAMIFY_NO_MPI").empty()) return false;
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (!variable(name).empty()) return variable(name) != "1";
  }
  return !variable("PMIX_RANK").empty() && variable("SLURM_STEP_NUM_TASKS") != "1";
}

std::string program_folder() {
  std::array<char, PATH_MAX> path{};
  if (readlink("/proc/self/exe", path.data(), path.size() - 1) < 0) return {};
  const std::string_view program = path.data();
  return std::string(program.substr(0, program.rfind('/')));
}

/// From beside the program, from its installation, or else from where it was built.
void* load_module() {
  const std::string built = RAMIFY_MPI_MODULE;
  if (built.empty()) throw InputError("this Ramify was built without MPI, so it cannot run as several ranks");
  std::string path = built;
  for (const char* folder : {"/../lib/ramify", ""}) {
    const std::string nearer = program_folder() + folder + built.substr(built.rfind('/'));
    if (access(nearer.c_str(), F_OK) == 0) path = nearer;
  }
  // MPI's own plug-ins look for its symbols in the global scope.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr) throw MachineError(std::string("cannot load MPI: ") + dlerror());
  return module;
}

}  // namespace

std::unique_ptr<Network> open_network() {
  if (!is_one_of_many()) return nullptr;
  auto* const open = reinterpret_cast<decltype(&ramify_open_network_1)>(dlsym(load_module(), "ramify_open_network_1"));
  if (open == nullptr) throw MachineError("cannot load MPI: its module is from another version of Ramify");
  return std::unique_ptr<Network>(open());
}

}  // namespace ramify::detail

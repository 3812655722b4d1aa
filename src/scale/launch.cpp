#include "scale/launch.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "support/errors.hpp"
#include "support/platform.hpp"

namespace ramify::detail {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// The launcher's variable that says so, if this process is one of several.
std::optional<std::string> sign_of_many() {
  if (!variable("RAMIFY_NO_MPI").empty()) return std::nullopt;
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "MV2_COMM_WORLD_SIZE"}) {
    if (!variable(name).empty()) return variable(name) != "1" ? std::optional(name) : std::nullopt;
  }
  if (variable("PMIX_RANK").empty() || variable("SLURM_STEP_NUM_TASKS") == "1") return std::nullopt;
  return variable("SLURM_STEP_NUM_TASKS").empty() ? "PMIX_RANK" : "SLURM_STEP_NUM_TASKS";
}

/// From beside the program, from its installation, or else from the run path that `ramify::scale` gives a program.
void* load_module() {
  const std::filesystem::path name = RAMIFY_MPI_MODULE;
  if (name.empty()) throw InputError("this Ramify was built without MPI, so it cannot run as several ranks");
  std::filesystem::path path = name;
  for (const char* folder : {"../lib/ramify", "."}) {
    const std::filesystem::path near = program_path().parent_path() / folder / name;
    if (std::error_code ignored; near.is_absolute() && exists(near, ignored)) path = near;
  }
  // MPI's own plug-ins look for its symbols in the global scope.
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr) throw MachineError(std::string("cannot load MPI: ") + dlerror());
  return module;
}

}  // namespace

std::unique_ptr<Network> open_network() {
  const std::optional<std::string> sign = sign_of_many();
  if (!sign) return nullptr;
  auto* const open = reinterpret_cast<decltype(&ramify_open_network_2)>(dlsym(load_module(), "ramify_open_network_2"));
  if (open == nullptr) throw MachineError("cannot load MPI: its module is from another version of Ramify");
  std::unique_ptr<Network> network(open());
  // Under another MPI's launcher each process starts a world of its own. Rank 0 may truly be alone.
  if (network->place().ranks == 1 && variable(sign->c_str()) != "0") {
    throw InputError(*sign +
                     " says that this is one of several processes, but MPI finds no other. Use the launcher of "
                     "the MPI that Ramify was built with, or set RAMIFY_NO_MPI=1 to run each by itself");
  }
  return network;
}

}  // namespace ramify::detail

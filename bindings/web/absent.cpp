// What the engine does where a browser lacks a compiler, other programs, or a library.
#include <sched.h>

#include "backend/cpp/compiler.hpp"
#include "ground/automorphisms.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"

extern "C" int sched_getaffinity(pid_t /*process*/, std::size_t /*size*/, cpu_set_t* /*allowed*/) { return -1; }

namespace ramify {

// NOLINTBEGIN(readability-convert-member-functions-to-static): the headers are those of the whole engine

// There is never native code, so the VM goes on.
backend::Compiled backend::load_native(const Recipe& /*recipe*/, Effort /*effort*/,
                                       std::chrono::duration<double> /*grace*/) {
  return {};
}
bool backend::Compiled::is_done() const { return true; }
void backend::Compiled::wait(detail::Meter& /*meter*/) const {}
void* backend::Compiled::symbol(const char* /*name*/) const { return nullptr; }

std::optional<std::string> find_program(const std::string& /*name*/) { return std::nullopt; }
Finished run_program(const std::vector<std::string>& /*command*/, const std::function<void()>& /*poll*/) { return {}; }

// Without bliss, a search folds only the symmetries that need no graph. Its answers are the same.
std::vector<rules::Permutation> rules::ColouredGraph::automorphisms(std::size_t /*watched*/) const { return {}; }

// NOLINTEND(readability-convert-member-functions-to-static)

}  // namespace ramify

#include "cli/process.hpp"

#include <gmp.h>
#include <sys/resource.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <future>

#include "support/platform.hpp"
#include "support/process.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t least_stack = std::size_t{8} << 20;

const std::function<Exit()>* last_words = nullptr;

/// GMP would abort, and nothing may be thrown through it.
void* or_exit(void* memory) {
  if (memory == nullptr) std::_Exit(static_cast<int>((*last_words)()));
  return memory;
}

}  // namespace

void end_by_signal(int number) {
  end_programs();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

Exit run_guarded(const std::function<Exit()>& program, const std::function<Exit()>& report_no_memory) {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on a file's size is then an error to report, as a full disk is.
  std::signal(SIGCHLD, SIG_DFL);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(number, end_by_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  last_words = &report_no_memory;
  mp_set_memory_functions(
      [](std::size_t size) { return or_exit(std::malloc(size)); },
      [](void* memory, std::size_t /*old_size*/, std::size_t size) { return or_exit(std::realloc(memory, size)); },
      nullptr);
  widen_thread_stacks(least_stack);
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) != 0 || stack.rlim_cur >= least_stack) return program();
  return std::async(std::launch::async | std::launch::deferred, program).get();
}

}  // namespace ramify::cli

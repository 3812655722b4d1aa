// Compiles freestanding C++ for this CPU with the system's compiler, caches the result, and loads it.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <ramify/model/meter.hpp>
#include <string>
#include <utility>

namespace ramify::rules {

enum class Effort : std::uint8_t { cached_only, compile };

/// Whether `CXX`, or else one of the usual names, is a program.
bool has_compiler();

class Build;

/// One symbol of code that may still be compiling. The code stays loaded for good.
class Compiled {
 public:
  using Clock = std::chrono::steady_clock;

  Compiled() = default;
  Compiled(std::shared_ptr<const Build> build, const char* symbol) : build_(std::move(build)), symbol_(symbol) {}

  /// Null if it is not cached and may not be compiled, or if there is no working compiler. In that last case the user
  /// is told, once. Throws `Stopped` if the meter's budget ends first.
  void* wait(detail::Meter& meter) const;
  /// Whether `wait` would return at once, after waiting until the compile is as old as `patience`.
  bool is_done_within(Clock::duration patience, detail::Meter& meter) const;

 private:
  std::shared_ptr<const Build> build_;
  const char* symbol_ = nullptr;
};

/// The source's `extern "C"` symbol, which must be marked `RAMIFY_EXPORT`. The source may include the headers of
/// ramify/kernel/ and rules/runtime/. A compile outlives the search that asked for it, until another is asked for or
/// the process ends.
Compiled load_native(const std::string& source, const char* symbol, Effort effort = Effort::compile);

}  // namespace ramify::rules

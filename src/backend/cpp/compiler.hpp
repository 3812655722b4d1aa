// Compiles freestanding C++ for this CPU with the system's compiler, caches the result, and loads it.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ramify/model/meter.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace ramify::backend {

enum class Effort : std::uint8_t { cached_only, compile };

class Build;

/// Code that may still be compiling. It stays loaded for good.
class Compiled {
 public:
  using Clock = std::chrono::steady_clock;

  Compiled() = default;
  explicit Compiled(std::shared_ptr<const Build> build) : build_(std::move(build)) {}

  /// False if there is no such code. The other members need it to be true.
  explicit operator bool() const { return build_ != nullptr; }
  bool is_done() const;
  /// Throws `Stopped` if the meter's budget ends first.
  void wait(detail::Meter& meter) const;
  /// One that is marked `RAMIFY_EXPORT`. Null if the compile failed, of which the user is told once.
  void* symbol(const char* name) const;

 private:
  std::shared_ptr<const Build> build_;
};

struct Recipe {
  /// It may include the headers of ramify/kernel/ and rules/runtime/.
  std::string source;
  /// Asked just before a compile for a better source to the same effect.
  std::function<std::optional<std::string>()> improve;
  /// Whatever else that depends on.
  std::string_view more;
};

/// A compile outlives the search that asked for it. The end of the process waits until it is as old as `grace`.
Compiled load_native(const Recipe& recipe, Effort effort, std::chrono::duration<double> grace);

/// Before a fork, whose child has none of the threads that compile. It waits for them.
void finish_compiles();

}  // namespace ramify::backend

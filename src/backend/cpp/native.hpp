// A program's rules as native code.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <vector>

#include "backend/cpp/compiler.hpp"
#include "rules/program.hpp"

namespace ramify::rules {

class Symmetry;

/// A kernel met a fault in this position, or something else that it leaves to the interpreter. The kernel
/// holds no messages: interpreting the position tells what it was.
class NativeFault : public PositionError {
 public:
  explicit NativeFault(Key position)
      : PositionError("a rule loops too long, or makes too long a list, for native code; try --engine interpreter",
                      std::move(position)) {}
};

class Native {
 public:
  explicit Native(const Program& program) : program_(program) {}

  /// Compiles `source` below `struct Rules` (see rules/emit/emit.hpp), as `load_native` does. With hints,
  /// `Rules::canonical` folds as `Folding::all` does. The code may throw `NativeFault`.
  Compiled load(const std::string& source, const char* symbol, bool hints, Effort effort) const;
  Compiled load(const std::string& source, const char* symbol, bool hints, const Symmetry& symmetry,
                Effort effort) const;

  /// The interpreter's steps in all searches of this program, so that many small ones add up to a compile.
  std::atomic<std::uint64_t> interpreted = 0;

 private:
  using Request = std::tuple<std::string, bool, std::vector<std::string>, std::size_t, Effort>;

  const Program& program_;
  mutable std::mutex mutex_;
  /// Writing the code anew would take longer than a small search does.
  mutable std::map<Request, Compiled> answered_;
};

}  // namespace ramify::rules

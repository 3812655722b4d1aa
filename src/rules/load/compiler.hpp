// Compiles freestanding C++ for this CPU with the system's compiler, caches the result, and loads it.
#pragma once

#include <cstdint>
#include <ramify/model/meter.hpp>
#include <string>

namespace ramify::rules {

enum class Effort : std::uint8_t { cached_only, compile };

/// Whether `CXX`, or else one of the usual names, is a program.
bool has_compiler();

/// The address of the source's `extern "C"` symbol, which must be marked `RAMIFY_EXPORT`. The source may
/// include the headers of ramify/kernel/ and rules/runtime/. The code stays loaded for good.
///
/// Null if it is not cached and may not be compiled, or if there is no working compiler. In that last case
/// the user is told, once. Throws `Stopped` if the meter's budget ends first.
void* load_native(const std::string& source, const char* symbol, detail::Meter& meter, Effort effort = Effort::compile);

}  // namespace ramify::rules

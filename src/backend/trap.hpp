#pragma once

#include <exception>

namespace ramify::backend {

/// Lowered code met a fault, or something else that it leaves to the interpreter. It holds no messages: interpreting
/// the position tells what it was.
struct Trap : std::exception {};

}  // namespace ramify::backend

// Prints the IR as C++ statements. Only numbers reach the code: no name or string of the rules file does.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "ir/module.hpp"

namespace ramify::backend::cpp {

/// A macro for each arithmetic operation.
std::string operation_macros();

/// The statement that reports a child, given the C++ for an `emit`'s operands.
using PrintEmit = std::function<std::string(const std::vector<std::string>&)>;

/// The code reads the position `s`, and the arrays `level` and `tables`. It leaves its yields in `y0` and `y1`.
std::string print_function(const ir::Block& function, const PrintEmit& print_emit = {});

std::string literal(ir::Int number);

}  // namespace ramify::backend::cpp

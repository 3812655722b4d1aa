// Answers for connect4.rules from the C++ model.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>

#include "rules/program.hpp"

namespace ramify::connect4 {

/// Null for a board that the model does not take. The program and the meter must outlive it.
std::unique_ptr<detail::GameSolver> fast_solver(const rules::Program& program, bool weak, detail::Meter& meter);

}  // namespace ramify::connect4

// Values of connect4.rules' positions, by alpha-beta on the C++ model.
#pragma once

#include <memory>
#include <ramify/game/solver.hpp>

#include "rules/program.hpp"

namespace ramify::connect4 {

/// Whether the model takes a board of this size.
bool fits(const rules::Board& board);

/// The board must fit. The program and the meter must outlive it.
std::unique_ptr<detail::GameSolver> fast_solver(const rules::Program& program, bool weak, detail::Meter& meter);

}  // namespace ramify::connect4

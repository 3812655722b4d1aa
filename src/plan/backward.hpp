// Retrograde analysis of a rules file, with the help that its declarations give.
#pragma once

#include <memory>
#include <optional>
#include <ramify/game/retrograde.hpp>

#include "rules/program.hpp"

namespace ramify {

/// How to swap A and B: the mover, and the two elements of each array over `players`. None for a puzzle.
std::optional<detail::Sides> sides_of(const rules::Model& model);

/// The space must be the program's. It and the meter must outlive the result.
std::unique_ptr<detail::Retrograde> solve_backward(const rules::Program& program, const detail::Space& space,
                                                   detail::Meter& meter);

}  // namespace ramify

// The cube as the general searches take it.
#pragma once

#include <memory>
#include <ramify/puzzle/deepening.hpp>
#include <ramify/puzzle/two_phase.hpp>

#include "catalog/cube/axis_table.hpp"

namespace ramify::cube {

/// To the solved cube, under estimates that never exceed the truth. The table must outlive it.
std::unique_ptr<detail::IdaIteration> whole_iteration(const Cube& cube, const AxisTable& table);

/// To a settled cube, and from there with the moves that keep it settled. The table must be the smallest.
std::unique_ptr<detail::FirstPhase> settling_iteration(const Cube& cube, const AxisTable& table);

}  // namespace ramify::cube

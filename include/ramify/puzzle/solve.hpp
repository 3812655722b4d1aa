// Moved.
#pragma once

#include <ramify/plan/solve_puzzle.hpp>

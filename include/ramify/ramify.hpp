// Ramify's library: state a puzzle or a game as a struct, then `solve` or `count` it.
#pragma once

#include <ramify/plan/solve_game.hpp>
#include <ramify/plan/solve_puzzle.hpp>
#include <ramify/puzzle/count.hpp>

// Ramify's library: state a puzzle or a game as a struct, then `solve` or `count` it.
#pragma once

#include <ramify/game/solve.hpp>
#include <ramify/puzzle/count.hpp>
#include <ramify/puzzle/solve.hpp>

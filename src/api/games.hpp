// Solves a game, with its proof file and its work folder.
#pragma once

#include "api/instance.hpp"

namespace ramify::api {

void solve_game(Answer& answer, const Request& request);

}  // namespace ramify::api

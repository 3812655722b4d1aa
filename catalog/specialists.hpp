// Solvers for the rules of one catalog model. Each leaves to the general searches what it does no better.
#pragma once

#include <memory>
#include <string>

#include "plan/solver.hpp"

namespace ramify::catalog {

/// The offer of a C++ model, unless the user has asked for the rules themselves or `obstacle` is not empty.
detail::Offer offer_of_model(const Task& task, Algorithm algorithm, std::string why, std::string obstacle);

std::shared_ptr<const Solver> connect4_specialist();
std::shared_ptr<const Solver> cube_specialist();
std::shared_ptr<const Solver> nim_specialist();
std::shared_ptr<const Solver> pocket_specialist();
std::shared_ptr<const Solver> sokoban_specialist();

}  // namespace ramify::catalog

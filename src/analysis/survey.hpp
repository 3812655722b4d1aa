// Works out a listed space's findings. `findings` must hold its census.
#pragma once

#include <optional>
#include <string>

#include "analysis/distances.hpp"
#include "analysis/findings.hpp"

namespace ramify::analysis {

/// The space may fold only by symmetries that keep its start in place, and must weigh its keys.
void survey_puzzle(const Space& space, const Layers& layers, Meter& meter, Findings& findings);
void survey_game(const Space& space, const Layers& layers, Meter& meter, Findings& findings);

/// In decimal. None if free moves make them endless. The start must be solvable, and symmetry needs moves that never
/// coincide.
std::optional<std::string> count_shortest(const Space& space, const Distances& distances, Meter& meter);

}  // namespace ramify::analysis

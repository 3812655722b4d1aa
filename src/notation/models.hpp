// The notations that a rules file can name in its `notation` line. To add one, derive from `Notation`, declare its
// function here and give it a row in models.cpp.
#pragma once

#include <memory>
#include <string_view>

#include "notation/notation.hpp"

namespace ramify::notation {

using Shared = std::shared_ptr<const Notation>;

/// The notation that the file names, or else the plain one. Throws `InputError` if there is none of that name, or if
/// the rules lack something that it reads. It fills in `source.renamed`.
///
/// Rules that were stored before they could name one get the notation `stored`, if it exists and suits them.
Shared open(rules::Source& source, bool is_usual, std::string_view stored = {});

Shared brainvita_notation(RulesFile file);
Shared connect4_notation(RulesFile file);
Shared cube_notation(RulesFile file);
Shared hanoi_notation(RulesFile file);
Shared jugs_notation(RulesFile file);
Shared klotski_notation(RulesFile file);
Shared missionaries_notation(RulesFile file);
Shared nim_notation(RulesFile file);
Shared pocket_notation(RulesFile file);
Shared river_notation(RulesFile file);
Shared rushhour_notation(RulesFile file);
Shared sokoban_notation(RulesFile file);
Shared tictactoe_notation(RulesFile file);
Shared tiles_notation(RulesFile file);
Shared toothpicks_notation(RulesFile file);

}  // namespace ramify::notation

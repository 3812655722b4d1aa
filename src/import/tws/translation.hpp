// A twisty puzzle as rules: for each set an array of pieces and one of twists, and a move for each power.
#pragma once

#include <string>
#include <vector>

#include "import/tws/puzzle.hpp"
#include "notation/notation.hpp"

namespace ramify::imports::tws {

struct Translation {
  /// An orbit's variables. One that could never matter has no name.
  struct Arrays {
    std::string pieces;
    std::string twists;
  };

  rules::Source source;
  std::vector<Arrays> arrays;
};

/// To solve, a twist that does not matter turns like the others and the goal ignores it, so that the moves only
/// permute and add, as pattern databases need. Otherwise it stays 0, so that equal positions have equal keys.
Translation translate(const rules::Source& file, const Puzzle& puzzle, const std::vector<Power>& moves,
                      notation::Purpose purpose);

}  // namespace ramify::imports::tws

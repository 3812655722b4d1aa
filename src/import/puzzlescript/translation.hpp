// A game as rules, for the levels that use certain glyphs. The picture is a parameter, so such levels share their code.
#pragma once

#include <cstddef>
#include <vector>

#include "import/puzzlescript/legend.hpp"
#include "rules/model/source.hpp"

namespace ramify::imports::puzzlescript {

struct Translation {
  rules::Source source;
  rules::Source to_solve;          ///< Without decoration, and without the moves that change nothing.
  rules::Source to_count;          ///< Without those moves, and those that win.
  std::vector<std::size_t> shown;  ///< The object of each `show` line.
  bool has_start_turn = false;     ///< The rules' own start has one move, which leads to the level's.
  bool can_be_drawn = false;       ///< A position's picture, as a level, would play on in the same way.
};

/// Throws `InputError` where chance or real time could bear on winning.
Translation translate(const Game& game, const Legend& legend, const Level& level);

}  // namespace ramify::imports::puzzlescript

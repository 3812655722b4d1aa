// What a game's rules can do in a level that starts with certain objects.
#pragma once

#include <set>
#include <vector>

#include "import/puzzlescript/game.hpp"

namespace ramify::imports::puzzlescript {

/// Each member errs on the safe side.
struct Outline {
  Outline(const Game& game, const std::set<std::size_t>& present);

  /// Leaves out the layers that cannot bear on winning, and what the rules do to them.
  void drop_decoration() { keep_only(matters); }
  /// The same for the layers that chance may change, which must be decoration. They stay as the level draws them.
  void drop_chance();
  /// Of a rule whose effect is random. 0 if there is none.
  std::size_t random_line() const;

  std::vector<Values> possible;  ///< For each slot.
  std::vector<Values> changing;  ///< For each layer: the objects that may come, go or move.
  std::vector<Values> mobile;    ///< For each layer: those that may move.
  std::vector<bool> matters;     ///< For each layer: it is no decoration.
  /// The rules that can match and have an effect, without the tests that must pass and the writes that change nothing.
  /// A group may be left empty.
  Phase early;
  Phase late;
  Commands commands;

 private:
  void keep_only(const std::vector<bool>& layers);
};

/// Of a rule that may apply on a turn without a key. 0 if there is none.
std::size_t line_without_input(const Outline& outline);

/// The engine breaks off a phase after 200 laps of its loops, and a change before a loop adds a lap. These are the
/// groups, from the first to before the second, whose changes can bear on that.
std::pair<std::size_t, std::size_t> counted_groups(const Phase& phase);

}  // namespace ramify::imports::puzzlescript

// A rule as its line has it, and its way to the rules that the engine runs.
#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <vector>

#include "import/puzzlescript/game.hpp"

namespace ramify::imports::puzzlescript {

inline constexpr std::string_view ellipsis = "...";

/// `> crate`, `no wall` or `player`. An ellipsis is both of its words. They point into the game, or at literals.
struct Item {
  std::string_view modifier;
  std::string_view name;

  friend auto operator<=>(const Item&, const Item&) = default;
};
using Items = std::vector<Item>;
/// Patterns, each of cells.
using Side = std::vector<std::vector<Items>>;

struct WrittenRule {
  std::size_t line = 0;
  std::vector<Movement> directions;
  Side before;
  Side after;  ///< Empty, or of the same shape.
  Commands commands;
  bool joins = false;  ///< It starts with `+`.
  bool is_late = false;
  bool is_rigid = false;
  bool is_random = false;
};

/// Fills in the game's two phases.
void read_rules(Game& game, const std::vector<Line>& lines);

/// In the engine's order, which decides what happens where two of them compete. `room` is how many more cells the
/// game's rules may have.
std::vector<Rule> expand(const Game& game, WrittenRule rule, std::size_t& room);

/// The tests and writes of a rule that has one direction, no aggregate, and no property of several layers. None if it
/// could never match.
std::optional<Rule> compile_rule(const Game& game, const WrittenRule& rule);

}  // namespace ramify::imports::puzzlescript

// Games that are played by using up tokens on the cells of a board, and end when the mover is stuck. A token is a
// condition that some move puts on a cell, such as "empty" or "holds A's stone". A cell without any never gets one
// again, so such cells cut the board into parts.
#pragma once

#include <array>
#include <cstddef>
#include <ramify/model/space.hpp>
#include <set>
#include <vector>

#include "games/cell_sets.hpp"
#include "ground/operators.hpp"

namespace ramify::games {

using Tokens = std::array<Word, 2>;  ///< The cells that have each kind.

struct TokenMove {
  std::size_t player;
  Tokens needs;
  Tokens takes;
  Tokens gives;  ///< Fewer than it needs and takes, and only on cells where it needs one.

  friend auto operator<=>(const TokenMove&, const TokenMove&) = default;
};

struct TokenRules {
  /// The token is there if all the conditions hold.
  struct Reading {
    std::size_t kind;
    std::size_t cell;
    std::vector<rules::Condition> conditions;
  };

  Rectangle rectangle;
  std::set<TokenMove> moves;
  bool is_misere = false;  ///< Whoever is stuck wins.
  std::vector<rules::GroundVariable> vars;
  std::vector<Reading> readings;

  Tokens tokens_in(const detail::Key& position) const;
  std::size_t mover_in(const detail::Key& position) const;
};

/// They hold for every position in reach of the start. Throws `TooHard` if the game is not shown to be one.
TokenRules derive_token_rules(const rules::Model& model, const rules::Operators& operators, const detail::Key& start,
                              rules::Allowance allowance);

/// The score of a player who is stuck. Throws `TooHard` unless nothing else ends the game.
Score score_when_stuck(const rules::Model& model, rules::Allowance allowance);

}  // namespace ramify::games

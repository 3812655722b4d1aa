// Placement games: a move claims one empty cell for good, and the first whose cells hold a winning set wins.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <ramify/model/space.hpp>
#include <vector>

#include "games/cell_sets.hpp"
#include "ground/operators.hpp"

namespace ramify::games {

using Stones = std::array<Word, 2>;  ///< By player.

/// The winning sets are the paths from a source to a sink.
struct Network {
  std::array<Word, 64> neighbours{};
  Word sources = 0;
  Word sinks = 0;
};

struct Placement {
  /// A part of the key, and its code while its cell is empty, A's and B's.
  struct Mark {
    std::size_t cell;
    rules::GroundVariable var;
    std::array<std::size_t, 3> codes;
  };

  Word cells = 0;
  Rectangle rectangle;  ///< Empty unless the cells are numbered by their places.
  std::vector<Mark> marks;
  std::size_t mover_offset = 0;
  /// For each cell, the one that must be filled before it, as a set of at most one.
  std::array<Word, 64> supports{};

  /// A player has winning sets, of which none holds another, or a network, or neither.
  std::array<std::vector<Word>, 2> lines;
  std::array<std::optional<Network>, 2> networks;
  /// A's score if the board fills and nobody has won: 1, 0 or -1.
  Score when_full = 0;

  Stones stones_in(const detail::Key& position) const;
  int mover_in(const detail::Key& position) const;
};

/// It holds for every position in reach of the start. Throws `TooHard` if the game is not shown to be one.
Placement derive_placement(const rules::Model& model, const rules::Operators& operators, const detail::Key& start,
                           rules::Allowance allowance);

}  // namespace ramify::games

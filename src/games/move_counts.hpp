// Counts moves ahead in a packing game, where every move just covers cells. A player sets aside moves that share no
// cell, and is sure of a share of them. Weights on the cells bound the other player's moves, less what that share
// covers. For dominoes these are the safe, vulnerable and protective areas of Nathan Bullock's thesis.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "games/token_rules.hpp"

namespace ramify::games {

/// The largest whole numbers that a player can give away and still win a sum's term: moving first, and moving second.
struct Lead {
  int first = 0;
  int second = 0;
};
using Leads = std::array<Lead, 2>;  ///< By player.

inline Lead operator+(Lead a, Lead b) {
  return {std::max(a.first + b.second, a.second + b.first), a.second + b.second};
}

/// A lead of which nothing is known.
inline constexpr Lead no_lead{-1000, -1000};

class MoveCounts {
 public:
  struct Outlook {
    Lead lead;
    int promise;  ///< For ordering moves: the player's safe moves, less the most that the other can make.
  };

  static bool is_packing(const TokenRules& rules);

  explicit MoveCounts(const TokenRules& rules);

  Outlook outlook(Word free, std::size_t player) const;

 private:
  /// The moves that cover one pattern of cells. An anchor is a move's lowest cell.
  struct Piece {
    Word pattern = 0;
    Word anchors = 0;
    Word overlaps = 0;  ///< How far apart the anchors of two moves are that share a cell.

    Word within(Word cells) const;
    Word cells_of(Word some) const;
    /// Some of these anchors, with the lowest or the highest among them, whose moves share no cell.
    Word lowest_apart(Word some) const;
    Word highest_apart(Word some) const;
  };

  /// Two moves of a piece, of which the guard blocks most of the other player's moves that overlap the ward.
  struct Guarding {
    struct Threat {
      std::size_t piece;
      int offset;
    };

    std::size_t piece;
    int offset;                   ///< Of the guard's anchor from the ward's.
    std::vector<Threat> threats;  ///< The moves that overlap the ward alone.
  };

  struct Side {
    std::vector<Piece> pieces;
    std::vector<Guarding> guardings;
    std::array<Word, 64> reach{};  ///< By cell: the cells that share a move with it.
    int fewest_cells = 64;
    int most_cells = 1;
  };

  struct Room;
  struct Reserve;

  void find_guardings(std::size_t player, std::size_t piece);
  Outlook count(Word free, std::size_t player) const;
  Outlook count_with_popcnt(Word free, std::size_t player) const;
  Room room_of(std::size_t player, Word free) const;
  void set_areas_aside(std::size_t player, Word all, Word& free, Reserve& reserve) const;
  void set_aside(std::size_t player, Word all, Word contested, Reserve& reserve) const;

  std::array<Side, 2> sides_;
};

}  // namespace ramify::games

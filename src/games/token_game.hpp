// Plays a game of tokens on words: its moves, its independent parts, and one form for all parts that are alike.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "games/token_rules.hpp"

namespace ramify::games {

inline Word cells_of(const Tokens& tokens) { return tokens[0] | tokens[1]; }

/// The largest whole numbers that a player can give away and still win a sum's term: moving first, and moving second.
struct Lead {
  int first = 0;
  int second = 0;
};
using Leads = std::array<Lead, 2>;  ///< By player.

inline Lead operator+(Lead a, Lead b) {
  return {std::max(a.first + b.second, a.second + b.first), a.second + b.second};
}

class TokenGame {
 public:
  /// A lead of which nothing is known.
  static constexpr Lead no_lead{-1000, -1000};

  explicit TokenGame(TokenRules rules);

  const TokenRules& rules() const { return rules_; }
  bool is_impartial() const { return is_impartial_; }
  /// Whether a map of the board swaps the players, and so turns any part into its negative.
  bool can_swap_players() const { return !maps_[1].empty(); }
  /// Whether every move just covers cells, so that moves can be counted ahead.
  bool is_packing() const { return is_packing_; }
  /// For the user: what makes parts alike.
  std::string symmetry_text() const;

  template <class Visit>
  void for_each_move(const Tokens& tokens, std::size_t player, const Visit& visit) const {
    for (const Family& family : families_[player]) {
      for (const std::size_t anchor : CellsOf(legal(family, tokens))) {
        const auto& [takes, gives] = family.effects[anchor];
        visit(Tokens{(tokens[0] & ~takes[0]) | gives[0], (tokens[1] & ~takes[1]) | gives[1]});
      }
    }
  }

  int count_moves(const Tokens& tokens, std::size_t player) const {
    int count = 0;
    for (const Family& family : families_[player]) count += size_of(legal(family, tokens));
    return count;
  }

  /// Visits the parts in which somebody can move. No move of one bears on another.
  template <class Visit>
  void for_each_part(Tokens tokens, const Visit& visit) const {
    const Tokens needed = needed_now(tokens);
    if (!gives_tokens_) tokens = needed;
    for (Word seeds = cells_of(needed); seeds != 0;) {
      const Word part = joined_to(seeds & -seeds, cells_of(tokens));
      seeds &= ~part;
      visit(Tokens{tokens[0] & part, tokens[1] & part});
    }
  }

  /// The least image of the part, or with `swapped` of its negative.
  Tokens canonical(const Tokens& part, bool swapped = false) const;
  /// For a packing game: from the moves that each player is sure of, and the most that the other can make.
  Leads leads(const Tokens& tokens) const;

 private:
  /// A player's moves that need the same pattern of tokens. An anchor is a move's lowest cell.
  struct Family {
    struct Effect {
      Tokens takes;
      Tokens gives;
    };

    Tokens pattern{};
    std::vector<std::pair<std::size_t, std::size_t>> tests;  ///< A kind, and how far from the anchor.
    Word anchors = 0;
    std::array<Effect, 64> effects{};
    Word overlaps = 0;  ///< How far apart the anchors of two moves are that share a cell.

    /// Some of these anchors, with the lowest among them, whose moves share no cell.
    Word apart(Word some) const {
      Word later = 0;
      for (const std::size_t step : CellsOf(overlaps)) later |= some << step;
      return some & ~later;
    }
    Word cells_of(Word some) const {
      Word cells = 0;
      for (const auto& test : tests) cells |= some << test.second;
      return cells;
    }
  };

  /// Each cell of `from` shares a move with the one `step` higher.
  struct Link {
    std::size_t step;
    Word from;
  };

  struct Map {
    unsigned turn;
    bool swaps_kinds;
  };

  struct Prospects {
    int sure_first = 0;
    int sure_second = 0;
    int most = 0;
    int contested = 0;  ///< Of the sure moves made second: those that cover a cell which the other player could use.
  };

  static Word legal(const Family& family, const Tokens& tokens) {
    Word anchors = family.anchors;
    for (const auto& [kind, step] : family.tests) anchors &= tokens[kind] >> step;
    return anchors;
  }

  void add_needed(const Tokens& tokens, std::size_t player, Tokens& needed) const {
    for (const Family& family : families_[player]) {
      const Word anchors = legal(family, tokens);
      for (const auto& [kind, step] : family.tests) needed[kind] |= anchors << step;
    }
  }

  Tokens needed_now(const Tokens& tokens) const {
    Tokens needed{};
    add_needed(tokens, 0, needed);
    if (!is_impartial_) add_needed(tokens, 1, needed);
    return needed;
  }

  Word joined_to(Word part, Word within) const {
    for (Word before = 0; part != before && part != within;) {
      before = part;
      for (const auto& [step, from] : links_) part |= (((part & from) << step) | ((part >> step) & from)) & within;
    }
    return part;
  }

  void add_move(const TokenMove& move);
  void find_maps();
  bool is_same_after(std::size_t step, Word region) const;
  Prospects prospects(const Tokens& tokens, std::size_t player, Word contested) const;

  TokenRules rules_;
  TurnTable images_;
  std::array<std::vector<Family>, 2> families_;
  std::vector<Link> links_;
  std::array<std::vector<Map>, 2> maps_;  ///< Those that keep the players, and those that swap them.
  bool slides_ = false;                   ///< A part plays alike anywhere on the board.
  bool gives_tokens_ = false;
  bool is_impartial_ = false;
  bool is_packing_ = true;
  std::array<int, 2> fewest_cells_{64, 64};  ///< Of a player's moves.
  std::array<int, 2> most_cells_{};
  std::array<std::uint8_t, 64> rows_{};  ///< By cell.
};

}  // namespace ramify::games

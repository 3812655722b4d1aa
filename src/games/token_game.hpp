// Plays a game of tokens on words: its moves, its independent parts, and one form for all parts that are alike.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "games/move_counts.hpp"
#include "games/token_rules.hpp"

namespace ramify::games {

inline Word cells_of(const Tokens& tokens) { return tokens[0] | tokens[1]; }
inline bool is_empty(const Tokens& tokens) { return cells_of(tokens) == 0; }

class TokenGame {
 public:
  explicit TokenGame(TokenRules rules);

  const TokenRules& rules() const { return rules_; }
  bool is_impartial() const { return is_impartial_; }
  /// Whether a map of the board swaps the players, and so turns any part into its negative.
  bool can_swap_players() const { return !maps_[1].empty(); }
  /// Whether every move just covers cells and whoever is stuck loses, so that moves can be counted ahead.
  bool has_counts() const { return counts_.has_value(); }
  MoveCounts::Outlook outlook(const Tokens& tokens, std::size_t player) const {
    return counts_ ? counts_->outlook(tokens[0], player) : MoveCounts::Outlook{no_lead, 0};
  }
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

  TokenRules rules_;
  TurnTable images_;
  std::array<std::vector<Family>, 2> families_;
  std::vector<Link> links_;
  std::array<std::vector<Map>, 2> maps_;  ///< Those that keep the players, and those that swap them.
  bool slides_ = false;                   ///< A part plays alike anywhere on the board.
  bool gives_tokens_ = false;
  bool is_impartial_ = false;
  std::optional<MoveCounts> counts_;
  std::array<std::uint8_t, 64> rows_{};  ///< By cell.
};

}  // namespace ramify::games

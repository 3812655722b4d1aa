// A game like Connect Four for the general alpha-beta, with what is known about such games as its optional abilities.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ramify/kernel/rating.hpp>

#include "games/gravity/board.hpp"
#include "games/gravity/follow_up.hpp"

namespace ramify::games::gravity {

template <class Bits, unsigned Run = 4>
class Model {
 public:
  /// A threat is a cell that completes a player's line and is not the opponent's. It need not be playable yet.
  struct State {
    Bits mine;
    Bits theirs;
    Bits my_threats;
    Bits their_threats;
  };

  Model(int width, int height) : board_(width, height) {
    for (int place = 0; place < width * (height + 1); ++place) {
      const int x = place / (height + 1);
      centrality_.at(static_cast<std::size_t>(place)) = std::min(x, width - 1 - x);
    }
  }

  const Board<Bits, Run>& board() const { return board_; }

  State position(Bits mine, Bits theirs) const {
    return {mine, theirs, board_.completing(mine) & ~theirs, board_.completing(theirs) & ~mine};
  }
  static State start() { return {}; }

  Outcome outcome(const State& s) const {
    if ((s.theirs & s.their_threats) != 0) return loss;
    return empty(s) == 0 ? draw : ongoing;
  }

  void moves(const State& s, const auto& emit) const {
    for (Bits left = playable(s); left != 0; left &= left - 1) emit(after(s, lowest(left)));
  }

  /// The moves that do not lose at once, each with the forced play that follows it.
  void leaps(const State& s, const auto& take) const {
    for (Bits left = safe_moves(s); left != 0; left &= left - 1) {
      State next = after(s, lowest(left));
      MacroMove leap{.prefer = for_centre * centrality_[static_cast<std::size_t>(count(lowest(left) - 1))]};
      if ((next.their_threats & playable(next)) != 0) leap.prefer += for_forcing;
      for (Bits only = safe_moves(next); only != 0 && only == lowest(only); only = safe_moves(next)) {
        next = after(next, only);
        ++leap.plies;
        leap.again = !leap.again;
      }
      if (!take(next, leap)) return;
    }
  }

  Bounds ratings(const State& s) const {
    if ((s.my_threats & playable(s)) != 0) return {win_in(1), win_in(1)};
    if (safe_moves(s) == 0) return {loss_in(2), loss_in(2)};
    const auto can_win = [&](Bits discs, int plies) {
      return count(empty(s)) >= plies && any(board_.lines_within(discs | empty(s))) != 0;
    };
    const Score followed = FollowUp(board_, s.mine, s.theirs, s.their_threats).best_for_mover();
    return {can_win(s.theirs, 4) ? loss_in(4) : 0, std::min(can_win(s.mine, 3) ? win_in(3) : 0, followed)};
  }

  /// One word for each player. Both mark the next free cell of each column, which is the lowest bit that they share.
  /// Below it are the player's discs that can still matter, and above it the player's threats.
  /// That fixes which lines each player can yet complete and how, and so the whole rest of the game.
  std::array<Bits, 2> key(const State& s) const {
    const Bits next = (s.mine | s.theirs) + board_.bottom;
    std::array<Bits, 2> key{s.mine | next, s.theirs | next};
    // The marks would hide a playable threat. Its discs, which no other key shows without it, stay instead.
    if (((s.my_threats | s.their_threats) & next) == 0) {
      const Bits open = empty(s) & ~board_.above(final_cells(s));
      const auto mattering = [&](Bits discs, Bits threats) {
        return (threats & open) | (discs & any(board_.cells_of(board_.lines_within(discs | (open & ~threats)))));
      };
      key = {next | mattering(s.mine, s.my_threats), next | mattering(s.theirs, s.their_threats)};
    }
    // Mirror images seldom meet later in the game.
    if (3 * count(s.mine | s.theirs) > board_.width * board_.height) return key;
    return std::min(key, {board_.mirrored(key[0]), board_.mirrored(key[1])});
  }

  Score guess(const State& s) const {
    const auto strength = [&](Bits discs, Bits threats, Bits opposing_threats) {
      const Bits useful = threats & ~(opposing_threats << 1);
      const Four<Bits> half_made = board_.lines_within(discs | empty(s)) & board_.lines_through_two(discs);
      return (for_threat * count(useful)) + (for_near_threat * count(useful & (playable(s) << 1))) +
             (for_half_line * count(half_made));
    };
    return strength(s.mine, s.my_threats, s.their_threats) - strength(s.theirs, s.their_threats, s.my_threats);
  }

 private:
  /// Weights for ordering moves. They change no value.
  static constexpr Score for_forcing = 60;
  static constexpr Score for_threat = 36;
  static constexpr Score for_near_threat = 20;
  static constexpr Score for_centre = 6;
  static constexpr Score for_half_line = 5;

  Bits empty(const State& s) const { return board_.cells & ~(s.mine | s.theirs); }
  Bits playable(const State& s) const { return board_.playable(s.mine | s.theirs); }

  State after(const State& s, Bits cell) const {
    return {s.theirs, s.mine | cell, s.their_threats & ~cell, board_.completing(s.mine | cell) & ~s.theirs};
  }

  /// The moves after which the opponent cannot win at once.
  Bits safe_moves(const State& s) const {
    const Bits blocks = playable(s) & s.their_threats;
    if (blocks != lowest(blocks)) return 0;
    return (blocks != 0 ? blocks : playable(s)) & ~(s.their_threats >> 1);
  }

  /// Best play ends at these cells or sooner: a threat of both players, or the second of one player's two in a stack.
  static Bits final_cells(const State& s) {
    return (s.my_threats & (s.their_threats | (s.my_threats << 1))) | (s.their_threats & (s.their_threats << 1));
  }

  Board<Bits, Run> board_;
  std::array<Score, 8 * sizeof(Bits)> centrality_{};
};

}  // namespace ramify::games::gravity

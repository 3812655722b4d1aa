// A proof without search: the waiting player answers each disc with the other cell of its pair.
//
// Each column's empty cells are paired from the top. The mover can only ever get the lower cell of a pair,
// and the follower gets the upper one. A column may have one cell left over, which can be played now; those
// single cells are paired with each other.
#pragma once

#include <algorithm>
#include <ramify/kernel/rating.hpp>

#include "games/gravity/board.hpp"

namespace ramify::games::gravity {

template <class Bits, unsigned Run = 4>
class FollowUp {
 public:
  FollowUp(const Board<Bits, Run>& board, Bits mine, Bits theirs, Bits their_threats)
      : board_(board), mine_(mine), theirs_(theirs), threats_(their_threats), empty_(board.cells & ~(mine | theirs)) {}

  /// The most that the mover can get against it.
  Score best_for_mover() const {
    Bits singles = board_.playable(mine_ | theirs_) & board_.upper;
    Bits replies = empty_ & board_.upper & ~singles;
    if (count(singles) % 2 != 0) {
      // One column must be paired from the bottom. That is safe if the follower wins there before it fills.
      const Bits threat = lowest(threats_ & ~board_.upper & board_.above(singles));
      if (threat == 0) return no_proof;
      const Bits column = board_.column(board_.column_of(threat));
      singles &= ~column;
      replies = (replies & ~column) | (empty_ & column & ~board_.upper);
    }
    if (count(singles) != 2) return against(replies);
    // Of just two single cells the follower is sure of one, but the mover chooses which.
    const Score one = against(replies | lowest(singles));
    return one == no_proof ? one : std::max(one, against(replies | (singles ^ lowest(singles))));
  }

 private:
  static constexpr Score no_proof = win_in(0);

  /// The follower gets every cell of `replies`, and the mover may get all others.
  Score against(Bits replies) const {
    const Bits out_of_reach = board_.above(threats_ & replies);
    Four<Bits> my_lines = board_.lines_within(mine_ | (empty_ & ~replies & ~out_of_reach));
    const Four<Bits> their_lines = board_.lines_within(theirs_ | replies);
    if (any(their_lines) == 0) return any(my_lines) == 0 ? 0 : no_proof;
    int unplayed = 0;
    for (unsigned way = 0; way < 4; ++way) {
      const Bits step = board_.steps[1].sets[way];
      for (Bits lines = their_lines.sets[way]; lines != 0; lines &= lines - 1) {
        Bits line = lowest(lines);
        for (unsigned k = 1; k < Run; ++k) line |= line << step;
        unplayed = std::max(unplayed, drop_later_lines(my_lines, empty_ & line));
      }
    }
    return any(my_lines) == 0 ? loss_in((count(empty_) - unplayed) / 2 * 2) : no_proof;
  }

  /// The follower wins once `needed` is filled, so a line with a cell above each of those comes too late.
  /// Returns how many cells are sure to stay empty.
  int drop_later_lines(Four<Bits>& my_lines, Bits needed) const {
    Four<Bits> later = my_lines;
    int unplayed = board_.height;
    for (; needed != 0; needed &= needed - 1) {
      const Bits above = board_.above(lowest(needed));
      later = later & board_.lines_through(above);
      unplayed = std::min(unplayed, count(above));
    }
    my_lines = my_lines ^ later;
    return unplayed;
  }

  const Board<Bits, Run>& board_;
  Bits mine_;
  Bits theirs_;
  Bits threats_;
  Bits empty_;
};

}  // namespace ramify::games::gravity

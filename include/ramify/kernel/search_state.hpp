// One thread's alpha-beta search, as plain data. The search allocates nothing and reads no clock: it pauses,
// and its host finds it more room, polls the budget, or swaps in other code for the same game.
#pragma once

#include <ramify/kernel/transposition_table.hpp>

namespace ramify::detail {

/// Where a position holds A's lead in points, if the game has one that does nothing but add to the final margin.
/// The table then leaves it out of its keys and its bounds, so positions with the same future share an entry.
struct Points {
  /// The lead is `base`, plus each field times its weight.
  struct Field {
    Size word;
    Size shift;
    Word mask;  ///< Within the word.
    Score weight;
  };

  static constexpr Size most_fields = 4;

  Field fields[most_fields]{};
  Size count = 0;
  Score base = 0;
  Size mover_offset = 0;       ///< The bit that is set when B is to move.
  bool players_alike = false;  ///< The rest of the game is worth the same to either as mover.
  bool in_keys = true;         ///< False where the keys are not positions, and have no points to clear.

  /// The mover's lead.
  Score lead(const Word* position) const {
    Score points = base;
    for (const Field* field = fields; field != fields + count; ++field)
      points += field->weight * static_cast<Score>((position[field->word] & field->mask) >> field->shift);
    return ((position[mover_offset / 64] >> (mover_offset % 64)) & 1) != 0 ? -points : points;
  }

  void clear(Word* key) const {
    for (const Field* field = fields; field != fields + count; ++field) key[field->word] &= ~field->mask;
    if (players_alike) key[mover_offset / 64] &= ~(Word{1} << (mover_offset % 64));
  }
};

/// What a move's place in the order gains, on the scale of its history.
struct MoveOrder {
  Score for_again = 0;
  Score per_point = 0;
  Score per_place = 0;   ///< In declared order. It replaces the history.
  Score per_reply = 0;   ///< The rules' `estimate` counts the replies.
  bool by_cost = false;  ///< A move's cost is its kind.
  /// The table is not used at a depth where positions cost less than this on average, in 256ths of a position.
  int least_effort = 0;
};

struct SearchState {
  /// A move that is still to be tried.
  struct Branch {
    Bounds known;  ///< For the player who moves in the position that it leads to.
    Score order;
    Word hash;
    unsigned slot;   ///< Where that position and its key are.
    unsigned plies;  ///< 0 in a scored game.
    unsigned kind;   ///< Its place in the history.
    bool again;
    unsigned short replies;  ///< Counted only if they bear on the order.
  };

  /// A position on the path. Its branches are [first, end), and those before `next` have been tried.
  struct Frame {
    Bounds window;
    Bounds known;
    Score best_high;  ///< No finished branch is worth more.
    Size opened;      ///< The thread's count of positions when it came here.
    unsigned self;    ///< The branch that led here.
    unsigned first;
    unsigned next;
    unsigned end;
    unsigned top;  ///< The first slot that it leaves free.
    bool shared;   ///< Large enough for threads to share its branches.
    bool refuted;  ///< Reached by the move that is expected to cut off, so all its branches should fail.
    bool tabled;   ///< Its branches have keys, and go into the table.
  };

  static constexpr Size history_size = 4096;
  static constexpr Size claims_size = 4096;
  static constexpr Size most_gauged = 128;

  TranspositionTable table;
  Points points;
  MoveOrder order;
  Word* claims = nullptr;  ///< Hashes of large positions that some thread is searching. Null for a lone thread.
  int* history = nullptr;  ///< For each kind of move: how often it cut off, less how often it was tried in vain.

  /// Frame 0 stands above the root, which is its one branch and lies in slot 0.
  Frame* frames = nullptr;
  Branch* branches = nullptr;
  Word* slots = nullptr;
  Size frame_room = 0;
  Size branch_room = 0;  ///< For as many slots too.
  Size depth = 0;        ///< The frames in use.

  Bounds window{};
  Bounds result{};
  unsigned number = 0;  ///< Tells this probe from the last few.

  Size positions = 0;  ///< Opened so far.
  Size pause_at = 0;
  Size stores = 0;
  int efforts[most_gauged]{};  ///< By depth: what a position has cost of late, less a first guess.
};

enum class Pause : unsigned char { finished, due, needs_frames, needs_branches };

}  // namespace ramify::detail

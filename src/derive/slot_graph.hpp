// The slots of a sliding puzzle, and which of them are neighbours.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "derive/permutation_puzzle.hpp"

namespace ramify::derive {

class SlotGraph {
 public:
  /// A step of the blank. Steps by the same difference of slots, such as all those to the left, are one `move`.
  struct Arc {
    Slot from;
    Slot to;
    unsigned move;
  };
  static constexpr std::size_t no_arc = SIZE_MAX;
  static constexpr unsigned far = 1U << 16;

  /// Being neighbours must be mutual.
  explicit SlotGraph(std::vector<std::vector<Slot>> neighbours);

  std::size_t slots() const { return neighbours_.size(); }
  unsigned moves() const { return moves_; }
  const std::vector<Slot>& neighbours(std::size_t slot) const { return neighbours_[slot]; }
  const std::vector<Arc>& arcs() const { return arcs_; }
  std::size_t arc_between(std::size_t from, std::size_t to) const { return between_[(from * slots()) + to]; }
  std::size_t arc_of(std::size_t from, unsigned move) const { return by_move_[(from * moves_) + move]; }
  unsigned distance(std::size_t from, std::size_t to) const { return distances_[(from * slots()) + to]; }

  /// Whether the slots can be coloured as on a chessboard, so that every step changes colour.
  bool is_chequered() const;
  /// A renumbering of the slots, other than none at all, that keeps `fixed` in place and neighbours together.
  std::optional<std::vector<Slot>> symmetry(Slot fixed) const;

 private:
  std::vector<std::vector<Slot>> neighbours_;
  std::vector<Arc> arcs_;
  unsigned moves_ = 0;
  std::vector<std::size_t> between_;
  std::vector<std::size_t> by_move_;
  std::vector<unsigned> distances_;
};

/// Brings the pieces home one at a time, which is quick at any size but far from shortest. Each piece must have one
/// home. Returns the blank's moves, or none if some of the pieces cannot all be brought home.
std::optional<std::vector<unsigned>> solve_piece_by_piece(const SlotGraph& graph, std::vector<Piece> pieces,
                                                          const Piece& blank, Meter& meter);

}  // namespace ramify::derive

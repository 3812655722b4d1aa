// Finds sequences of numbered moves that a search never needs, such as a move and its undoing, or one of the
// two orders of moves that commute.
//
// Sequences are tried shortest first, then in the order of their numbers. One is redundant if, wherever it
// can be played, an earlier one ends on the same position. The earliest of a puzzle's shortest solutions
// holds no such sequence, or it could be made earlier still, so dropping them all keeps that solution.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ramify/kernel/descend.hpp>
#include <ramify/model/space.hpp>
#include <ramify/store/key_table.hpp>
#include <span>
#include <vector>

namespace ramify::detail {

/// The tables behind a `MoveFilter`.
struct MoveAutomaton {
  unsigned moves = 0;
  std::vector<MoveSet> allowed;
  std::vector<unsigned> next;

  MoveFilter filter(std::span<const unsigned> played = {}) const {
    unsigned state = 0;
    for (const unsigned move : played) state = next[(state * moves) + move];
    return {allowed.data(), next.data(), moves, state};
  }
};

/// The automaton that drops nothing.
inline MoveAutomaton allow_all(unsigned moves) {
  return {moves, {moves == 0 ? 0 : ~MoveSet{0} >> (most_numbered_moves - moves)}, std::vector<unsigned>(moves)};
}

/// Writes the position after a move to `to`, or returns false if the move is illegal.
using PlayMove = std::function<bool(const Word* from, unsigned move, Word* to)>;

class RedundancyFinder {
 public:
  RedundancyFinder(Meter& meter, unsigned moves, std::span<const Key> witnesses, const PlayMove& play)
      : moves_(moves), play_(play), stride_(witnesses.front().size() + 1), seen_(meter, stride_), ends_(meter) {
    for (Word witness = 0; witness < witnesses.size(); ++witness) {
      ends_.append(witnesses[witness].data(), stride_ - 1);
      ends_.push_back(witness);
      seen_.insert(&ends_[ends_.size() - stride_]);
    }
    sequences_.push_back({0, 0, 0, ends_.size(), true});
  }

  MoveAutomaton run(const Meter& meter, std::size_t most_positions) {
    for (unsigned sequence = 0; sequence < sequences_.size() && seen_.size() < most_positions; ++sequence) {
      if (sequence % 256 == 0) meter.poll();
      for (unsigned move = 0; move < moves_; ++move) after_.push_back(extend(sequence, move));
    }
    return automaton();
  }

 private:
  static constexpr unsigned dropped = ~0U;

  struct Sequence {
    unsigned prefix;    ///< Without the last move.
    unsigned suffix;    ///< The longest proper suffix that is a sequence here.
    std::size_t begin;  ///< Its part of `ends_`.
    std::size_t end;
    bool matters;  ///< It is empty, or the beginning of a redundant sequence.
  };

  /// The longest suffix of the sequence and the move that is a sequence here, or `dropped`.
  unsigned extend(unsigned sequence, unsigned move) {
    const Sequence from = sequences_[sequence];
    const unsigned suffix = sequence == 0 ? 0 : after_[(from.suffix * moves_) + move];
    if (suffix == dropped) return dropped;
    const std::size_t begin = ends_.size();
    bool is_new = false;
    for (std::size_t at = from.begin; at < from.end; at += stride_) {
      end_.assign(&ends_[at], &ends_[at] + stride_);
      if (!play_(&ends_[at], move, end_.data())) continue;
      is_new = seen_.insert(end_.data()).second || is_new;
      ends_.append(end_.data(), stride_);
    }
    if (is_new) {
      sequences_.push_back({sequence, suffix, begin, ends_.size(), false});
      return static_cast<unsigned>(sequences_.size() - 1);
    }
    if (ends_.size() == begin) return suffix;  // It can be played nowhere, so it needs no state.
    ends_.resize(begin);
    for (; !sequences_[sequence].matters; sequence = sequences_[sequence].prefix) sequences_[sequence].matters = true;
    return dropped;
  }

  /// A state is the longest suffix of the moves so far that matters, as in Aho and Corasick's string search.
  MoveAutomaton automaton() const {
    if (after_.empty()) return allow_all(moves_);
    std::vector<unsigned> state_of;
    state_of.reserve(sequences_.size());
    unsigned states = 0;
    for (const Sequence& sequence : sequences_) {
      state_of.push_back(sequence.matters ? states++ : state_of[sequence.suffix]);
    }
    MoveAutomaton result{moves_, std::vector<MoveSet>(states), std::vector<unsigned>(std::size_t{states} * moves_)};
    for (std::size_t at = 0; at < after_.size(); ++at) {
      if (!sequences_[at / moves_].matters || after_[at] == dropped) continue;
      const std::size_t state = state_of[at / moves_];
      result.allowed[state] |= MoveSet{1} << (at % moves_);
      result.next[(state * moves_) + (at % moves_)] = state_of[after_[at]];
    }
    return result;
  }

  unsigned moves_;
  const PlayMove& play_;
  std::size_t stride_;  ///< A position, then the number of the witness that it came from.
  KeyTable seen_;
  Buffer<Word> ends_;
  Key end_;
  std::vector<Sequence> sequences_;
  std::vector<unsigned> after_;  ///< What `extend` gave, by sequence and move.
};

/// Every position must behave like one of the `witnesses`: the same sequences are legal from both, and two
/// that end alike from the witness end alike from the position. Where moves only permute pieces, that takes
/// one witness with all pieces distinct for each placing of the pieces that guards read.
/// Looks at about `most_positions` positions: more find longer sequences.
inline MoveAutomaton find_redundant(Meter& meter, unsigned moves, std::span<const Key> witnesses, const PlayMove& play,
                                    std::size_t most_positions) {
  return RedundancyFinder(meter, moves, witnesses, play).run(meter, most_positions);
}

}  // namespace ramify::detail

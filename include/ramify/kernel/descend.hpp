// The inner loop of IDA*: one pass over every sequence of moves that stays within a bound.
//
// It takes a few hundred siblings and cousins at a time and sifts them through one estimate after
// another. So table look-ups overlap, and no branch depends on what they return.
//
// Every move costs 1 and has a number below 64. The model has:
//
//   struct Node;                       Plain data: a position, and whatever makes its estimates cheap to update.
//   static constexpr unsigned probes;  How many estimates there are. A node must pass each in turn.
//   void expand(const Node&, MoveSet allowed, auto add) const;
//                                      For each legal move in `allowed`, in order, fills the Node& of `add(move)`.
//   void aim(Node&, unsigned probe) const;
//                                      Optional: prepares and prefetches what `estimate` is about to read.
//   Cost estimate(Node&, unsigned probe) const;
//                                      At most the moves still needed, or `unreachable`. May finish updating the node.
//   bool is_goal(const Node&) const;   Asked only when the last estimate is 0.
//
// The root is given complete, with its estimate: `aim` and `estimate` see only what `expand` made.
#pragma once

#include <ramify/kernel/batch.hpp>

namespace ramify::detail {

using MoveSet = Word;
inline constexpr unsigned most_numbered_moves = 64;
inline constexpr Cost unreachable = Cost{1} << 62;

/// Removes the set's lowest move and returns it.
inline unsigned take_move(MoveSet& moves) {
  const auto move = static_cast<unsigned>(__builtin_ctzll(moves));
  moves &= moves - 1;
  return move;
}

/// An automaton that reads a sequence of moves and says which may follow. puzzle/redundant.hpp makes one.
struct MoveFilter {
  const MoveSet* allowed;  ///< By state.
  const unsigned* next;    ///< By state, then move.
  unsigned moves;
  unsigned state;
};

/// One thread's part in a pass: what it is asked, what it reports, and the services of its host.
class IdaWorker {
 public:
  Cost bound = 0;
  Size split = 0;                   ///< The depth at which subtrees are shared out.
  Cost next_bound = unreachable;    ///< The least total that passed the bound.
  Cost fewest_moves = unreachable;  ///< No solution that the bound cut off is shorter.

  /// Whether the next node at depth `split` is this thread's.
  virtual bool claim() = 0;
  /// Counts the nodes made from parents at `depth`. False ends the dive.
  virtual bool advance(Size depth, Size nodes) = 0;
  /// Offers the moves to a goal. True ends the dive.
  virtual bool offer(const unsigned* moves, Size length) = 0;
  /// At least this much memory, with the contents that it had before.
  virtual void* room(Size bytes) = 0;

 protected:
  ~IdaWorker() = default;
};

template <class Model>
class Descender {
 public:
  using Node = typename Model::Node;

  Descender(const Model& model, const MoveFilter& filter, IdaWorker& dive)
      : model_(model), filter_(filter), dive_(dive) {}

  void run(const Node& root, bool is_goal) {
    reserve(1);
    entries_[0] = {root, 0, filter_.state};
    levels_[0] = {0, 1};
    if (is_goal && offer(0, 0)) return;
    for (Size depth = 0;;) {
      Level& level = levels_[depth];
      if (level.next == level.end) {
        if (depth-- == 0) return;
      } else if (depth == dive_.split && !dive_.claim()) {
        ++level.next;
      } else if (depth == static_cast<Size>(dive_.bound)) {
        // The estimates saw no need of another move, yet these are no solutions.
        dive_.next_bound = dive_.bound + 1;
        level.next = depth == dive_.split ? level.next + 1 : level.end;
      } else if (!deepen(depth++)) {
        return;
      }
    }
  }

 private:
  static constexpr unsigned batch = 256;
  static constexpr unsigned most_children = batch + most_numbered_moves;

  struct Entry {
    Node node;
    unsigned link;   ///< The parent's index times 64, plus the move.
    unsigned state;  ///< The filter's, before that move until the entry has passed every estimate.
  };
  static_assert(alignof(Entry) <= 16);

  /// The entries of one depth, which lie just above those of the depth before.
  struct Level {
    unsigned next;
    unsigned end;
  };

  /// Fills the next level with the surviving children of some entries of this one. False ends the dive.
  bool deepen(Size depth) {
    const unsigned begin = levels_[depth].end;
    reserve(begin + most_children);
    Entry* const children = entries_ + begin;
    const unsigned made = expand(levels_[depth], depth == dive_.split, children);
    const unsigned kept = sift<0>(children, made, static_cast<Cost>(depth) + 1);
    levels_[depth + 1] = {begin, begin + kept};
    for (unsigned i = 0; i < kept; ++i) {
      Entry& child = children[i];
      child.state = filter_.next[(child.state * filter_.moves) + (child.link % most_numbered_moves)];
      if (estimates_[i] == 0 && model_.is_goal(child.node) && offer(begin + i, depth + 1)) return false;
    }
    return dive_.advance(depth, made);
  }

  unsigned expand(Level& level, bool one_parent, Entry* children) const {
    const Entry* const entries = entries_;
    const MoveSet* const allowed = filter_.allowed;
    const unsigned end = one_parent ? level.next + 1 : level.end;
    unsigned parent = level.next;
    Entry* child = children;
    for (; parent < end && child < children + batch; ++parent) {
      const Entry& from = entries[parent];
      model_.expand(from.node, allowed[from.state], [&](unsigned move) -> Node& {
        child->link = (parent * most_numbered_moves) + move;
        child->state = from.state;
        return child++->node;
      });
    }
    level.next = parent;
    return static_cast<unsigned>(child - children);
  }

  /// Keeps, in order, the entries that pass this probe and the later ones.
  template <unsigned Probe>
  unsigned sift(Entry* entries, unsigned count, Cost depth) {
    if constexpr (requires { model_.aim(entries->node, Probe); }) {
      for (unsigned i = 0; i < count; ++i) model_.aim(entries[i].node, Probe);
    }
    const Cost left = dive_.bound - depth;
    // As unsigned numbers, the excesses of the entries that pass are larger than any other.
    Word least_excess = ~Word{0};
    unsigned passed[most_children];
    unsigned kept = 0;
    for (unsigned i = 0; i < count; ++i) {
      const Cost estimate = model_.estimate(entries[i].node, Probe);
      const auto excess = static_cast<Word>(estimate - left - 1);
      least_excess = excess < least_excess ? excess : least_excess;
      if constexpr (Probe + 1 == Model::probes) estimates_[kept] = estimate;
      passed[kept] = i;
      kept += estimate <= left ? 1 : 0;
    }
    if (least_excess < static_cast<Word>(dive_.next_bound - dive_.bound - 1)) {
      dive_.next_bound = dive_.bound + 1 + static_cast<Cost>(least_excess);
    }
    for (unsigned i = 0; i < kept; ++i) entries[i] = entries[passed[i]];
    if constexpr (Probe + 1 < Model::probes) return sift<Probe + 1>(entries, kept, depth);
    return kept;
  }

  bool offer(unsigned entry, Size length) {
    for (Size step = length; step-- > 0; entry = entries_[entry].link / most_numbered_moves) {
      path_[step] = entries_[entry].link % most_numbered_moves;
    }
    return dive_.offer(path_, length);
  }

  /// The room holds the levels, the path and the entries, in that order.
  void reserve(Size entries) {
    if (entries <= capacity_) return;
    capacity_ = 2 * entries;
    const Size depths = (static_cast<Size>(dive_.bound) + 4) / 4 * 4;
    const Size head = depths * (sizeof(Level) + sizeof(unsigned));
    // More entries than a link can name are more than any host can hold.
    const bool too_many = entries > ~0U / most_numbered_moves;
    void* const room = dive_.room(too_many ? ~Size{0} / 4 : head + (capacity_ * sizeof(Entry)));
    levels_ = static_cast<Level*>(room);
    path_ = reinterpret_cast<unsigned*>(levels_ + depths);
    entries_ = reinterpret_cast<Entry*>(path_ + depths);
  }

  const Model& model_;
  MoveFilter filter_;
  IdaWorker& dive_;
  Level* levels_ = nullptr;
  unsigned* path_ = nullptr;
  Entry* entries_ = nullptr;
  Size capacity_ = 0;
  Cost estimates_[most_children];
};

template <class Model>
void descend(const Model& model, const typename Model::Node& root, Cost estimate, const MoveFilter& filter,
             IdaWorker& dive) {
  if (estimate > dive.bound) {
    dive.next_bound = estimate;
  } else {
    Descender<Model>(model, filter, dive).run(root, estimate == 0 && model.is_goal(root));
  }
  dive.fewest_moves = dive.next_bound;
}

}  // namespace ramify::detail

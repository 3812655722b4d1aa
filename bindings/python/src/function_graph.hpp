// The positions of a puzzle or a game that Python functions state, numbered as they are met. Each function is asked
// about a position once, and `moves` again where labels are wanted. Everything here needs the GIL.
#pragma once

#include <cstdint>
#include <optional>
#include <ramify/store/key_index.hpp>
#include <span>
#include <string>
#include <vector>

#include "allowance.hpp"

namespace ramify::python {

using detail::Id;

struct Functions {
  nb::object start;
  nb::object moves;
  nb::object ending;     ///< A puzzle's `goal` or a game's `outcome`. It may be None.
  nb::object heuristic;  ///< It may be None.
  bool is_game = false;
  bool is_scored = false;
};

class FunctionGraph {
 public:
  static constexpr Id start = 0;
  /// The estimate of a position from which no goal can be reached.
  static constexpr Cost hopeless = INT64_MAX;

  enum class Keep : std::uint8_t {
    all_moves,
    /// All that breadth-first search needs, unless moves have costs: the move by which each position was first met,
    /// up to the first goal. Such a move has its target's number, and keeps its label.
    first_ways,
  };

  /// The moves from one position, by their numbers.
  struct Moves {
    std::uint32_t begin;
    std::uint32_t end;
  };

  /// The arguments must outlive it.
  FunctionGraph(const Functions& functions, Keep keep, Allowance& allowance);

  const Functions& functions() const { return functions_; }
  Allowance& allowance() const { return allowance_; }
  /// Whether the moves have costs, as those from the start show.
  bool has_costs() const { return has_costs_.value_or(false); }
  bool keeps_first_ways() const { return keep_ == Keep::first_ways && !has_costs(); }

  nb::handle position(Id id) const { return nodes_[id].position; }
  /// A goal, or the end of a game by its `outcome`.
  bool is_over(Id id) const { return nodes_[id].is_over; }
  /// The mover's, if the game is over or the mover is stuck.
  Score score(Id id) const { return is_over(id) ? values_[id] : loss.score; }
  Cost estimate(Id id);

  /// Asks for the moves of many positions at once, so that the look-ups overlap.
  void expand(std::span<const detail::Word> ids);
  /// A finished game has none.
  Moves moves(Id id);
  Id target(std::uint32_t move) const { return keeps_first_ways() ? move : targets_[move]; }
  detail::Edge edge(std::uint32_t move) const {
    if (functions_.is_game) return {1, extras_[move] != 0, 0};
    return {has_costs() ? extras_[move] : 1, false, 0};
  }

  /// Of the position's moves in order, or of one.
  std::vector<nb::object> labels(Id id);
  nb::object label(Id id, std::size_t choice);

 private:
  struct Node {
    PyObject* position;
    std::uint32_t first_move;
    std::uint32_t move_count : 30;
    bool is_expanded : 1;
    bool is_over : 1;
  };

  /// Owns the references, even where the graph's constructor throws.
  struct Held {
    ~Held();

    detail::Buffer<Node> nodes;
    detail::Buffer<nb::handle> labels;  ///< With `first_ways`: for each node but the start.
  };

  /// The hash only finds the place: `==` decides.
  struct Slot {
    std::uint32_t hash;
    Id id_plus_one;
  };

  /// A move as the function gave it.
  struct Given {
    nb::object tuple;
    Cost extra;
    std::uint32_t hash;

    nb::handle label() const { return PyTuple_GET_ITEM(tuple.ptr(), 0); }
    nb::handle next() const { return PyTuple_GET_ITEM(tuple.ptr(), 1); }
  };

  bool has_extras() const { return functions_.is_game || has_costs(); }

  std::uint32_t hash_of(nb::handle position, std::optional<Id> parent) const;
  Id number(nb::handle position, std::uint32_t hash);
  void add(nb::handle position);
  void grow();
  Outcome read_outcome(nb::handle given, nb::handle position) const;
  Cost read_extra(nb::handle move, Id from);
  /// Appends to `given_`.
  void ask_moves(Id id);
  /// GCC drops a call that only prefetches, unless it is inlined first.
  [[gnu::always_inline]] inline void prefetch_targets() const;
  void record(const Given& move);
  void record_moves();

  const Functions& functions_;
  Keep keep_;
  Allowance& allowance_;
  Held held_;
  detail::Buffer<Node>& nodes_ = held_.nodes;
  detail::Buffer<Slot> slots_;
  detail::Buffer<Score> values_;  ///< For each node: a game's final score, or a puzzle's estimate plus 1 once known.
  detail::Buffer<Id> targets_;    ///< For each move.
  detail::Buffer<Cost> extras_;   ///< For each move: `again` in a game, or its cost if moves have costs.
  std::optional<bool> has_costs_;
  bool has_met_ending_ = false;

  // The moves that wait to be recorded, and for each of their positions where its own end.
  std::vector<Given> given_;
  std::vector<std::pair<Id, std::size_t>> asked_;
};

}  // namespace ramify::python

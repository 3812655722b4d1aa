// What a search answers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/kernel/move.hpp>
#include <ramify/model/options.hpp>
#include <string>
#include <vector>

namespace ramify {

enum class Status : std::uint8_t {
  solved,
  unsolvable,  ///< Proved impossible.
  stopped,     ///< A budget ran out or a stop was requested. Nothing is claimed.
};

struct Stats {
  Algorithm algorithm = Algorithm::automatic;
  std::string why;  ///< Why the algorithm was chosen, if it was left to the search.
  std::uint64_t positions = 0;
  double seconds = 0;
  std::size_t peak_bytes = 0;
};

/// The part that every result has.
struct Result {
  Status status = Status::stopped;
  std::string reason;                ///< How it was proved impossible, or what stopped it.
  std::vector<std::string> assumes;  ///< The hints that the answer trusts without proof.
  Stats stats;
};

template <class State>
struct Solution : Result {
  std::vector<State> path;  ///< From the start to the goal.
  std::vector<Move> moves;  ///< `moves[i]` leads from `path[i]` to `path[i + 1]`.
  Cost cost = 0;
  bool optimal = false;  ///< Proved cheapest.
  Cost at_least = 0;     ///< No solution costs less. Also known when the search was stopped.
};

/// What perfect play gives the player to move.
struct Value {
  Score score = 0;          ///< Positive wins, negative loses, 0 draws.
  std::uint64_t plies = 0;  ///< To the end. 0 in a draw, a scored game or a weak solution by `auto` or `alphabeta`.

  friend bool operator==(const Value&, const Value&) = default;
};

template <class State>
struct ValuedMove {
  Move move;
  State next{};
  Value value;  ///< For the player who makes the move, and counting it.
};

template <class State>
struct GameSolution : Result {
  Value value;
  std::vector<ValuedMove<State>> moves;  ///< Every legal move, in the game's order.
  std::vector<ValuedMove<State>> line;   ///< Best play, to the end or to the first repeated position.
};

struct Counts : Result {
  std::uint64_t positions = 0;
  std::vector<std::uint64_t> by_depth;  ///< When stopped, the depths that were finished.
};

// The names of version 0.1.0.
using Census = Counts;
template <class State>
using Verdict = GameSolution<State>;
template <class State>
using RatedMove = ValuedMove<State>;

namespace detail {

inline void assume(Result& result, const std::string& hint) {
  if (std::ranges::find(result.assumes, hint) == result.assumes.end()) result.assumes.push_back(hint);
}

}  // namespace detail
}  // namespace ramify

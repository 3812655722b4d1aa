// What an analysis finds. Every count of positions is a true one, whatever symmetry was used on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <string>
#include <vector>

namespace ramify::analysis {

/// Real positions, the start first.
using Path = std::vector<detail::Key>;

struct Bar {
  std::int64_t at;
  std::uint64_t positions;

  friend bool operator==(const Bar&, const Bar&) = default;
};

/// Rising, and without empty bars.
using Histogram = std::vector<Bar>;

struct Waypoint {
  detail::Key position;
  Cost distance;  ///< To a goal.
};

/// A solution ends at its first goal, and a distance is the cost of a cheapest one.
struct PuzzleFindings {
  bool unit_cost = false;  ///< Every move costs 1.
  std::optional<Cost> shortest;
  std::optional<std::string> shortest_solutions;  ///< In decimal. None if free moves make them endless.
  std::uint64_t goals = 0;
  std::uint64_t dead_ends = 0;
  std::uint64_t live_moves = 0;     ///< From solvable positions other than goals.
  std::uint64_t ruinous_moves = 0;  ///< Those of them that lead to a dead end.
  Histogram by_distance;
  std::vector<Waypoint> bottlenecks;
  std::vector<Path> hardest;  ///< To a few of the positions at the largest distance.
  Path nearest_dead_end;      ///< Empty if there is none, or if the start is one.
};

/// Values are for the player to move.
struct GameFindings {
  Value value;
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::uint64_t draws = 0;
  std::uint64_t ends = 0;
  std::uint64_t stuck = 0;  ///< The ends at which no ending holds, but there is no move.
  std::uint64_t moves = 0;
  std::size_t most_moves = 0;
  Histogram won;  ///< By plies to the end; in a scored game, by margin.
  Histogram lost;
  std::vector<Path> longest_wins;  ///< To a few of the positions in the last bar of `won`.
  std::string tree_nodes;          ///< In decimal, like `plays`, if the game is finite.
  std::string plays;
};

/// A small space in full, without symmetry. The nodes are in breadth-first order.
struct Sketch {
  static constexpr std::uint64_t most_positions = 300;

  struct Node {
    detail::Key position;
    std::size_t depth;
    Value value;  ///< A puzzle's score is its distance, or negative at a dead end.
  };

  struct Arc {
    std::size_t from;
    std::size_t to;
    Cost cost;
    bool on_solution = false;  ///< Part of a shortest one.
  };

  std::vector<Node> nodes;
  std::vector<Arc> arcs;
};

/// A declaration that never has an effect.
struct Unused {
  std::string text;
  std::size_t line;
  bool is_switched_off = false;  ///< By a parameter, and so on purpose.
};

/// If it was stopped, only the census is filled.
struct Findings : Counts {
  bool finite = false;  ///< No play can go on for ever.
  std::optional<PuzzleFindings> puzzle;
  std::optional<GameFindings> game;
  Sketch sketch;  ///< Empty if the space is too large.
  std::vector<Unused> unused_moves;
  std::vector<Unused> unreached_endings;

  /// The mean number of moves in a game's positions, where there are any.
  double branching() const { return static_cast<double>(game->moves) / static_cast<double>(positions - game->ends); }
};

}  // namespace ramify::analysis

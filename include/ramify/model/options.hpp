// What a caller asks of a search.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string_view>

namespace ramify {

/// A search that reaches any of these ends as `Status::stopped`.
struct Budget {
  unsigned threads = 0;    ///< 0: every core.
  std::size_t memory = 0;  ///< Bytes. 0: three quarters of what the machine or its cgroup allows.
  std::optional<std::chrono::duration<double>> time = std::nullopt;
  std::optional<std::uint64_t> depth = std::nullopt;  ///< Moves. For `count`, the extent asked for.
  std::stop_token stop{};  // NOLINT(readability-redundant-member-init): lets callers omit it unwarned
};

enum class Algorithm : std::uint8_t {
  automatic,
  dfs,
  bfs,
  layered,
  bidirectional,
  dijkstra,
  astar,
  idastar,
  minimax,
  alphabeta,
  retrograde,
  expectimax,  ///< For rules files with chance, and the only one for them.
  proof,       ///< Proof-number search. It gives no distances.
};

/// How depth-first search remembers where it has been.
enum class Seen : std::uint8_t {
  automatic,  ///< `memo` where the puzzle has `progress`, else `all`.
  all,        ///< Every position.
  memo,       ///< As many failures as fit a bounded table. Needs `progress`.
  none,       ///< Nothing. Needs `progress`.
};

struct Options {
  Algorithm algorithm = Algorithm::automatic;
  Budget budget{};
  Seen seen = Seen::automatic;
  bool any = false;   ///< Puzzles: any solution will do.
  bool weak = false;  ///< Games: the winner is enough, without distances.
  bool fold = false;  ///< Counts: up to symmetry.
};

namespace detail {
/// In the order of `Algorithm`.
inline constexpr std::array<std::string_view, 13> algorithm_names{
    "auto",    "dfs",     "bfs",       "layered",    "bidirectional", "dijkstra", "astar",
    "idastar", "minimax", "alphabeta", "retrograde", "expectimax",    "proof"};
}  // namespace detail

constexpr std::string_view name_of(Algorithm algorithm) {
  return detail::algorithm_names.at(static_cast<std::size_t>(algorithm));
}

}  // namespace ramify

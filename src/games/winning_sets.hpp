// The sets of one player's stones that make a formula true, where nothing else bears on it.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "games/circuit.hpp"
#include "games/placement.hpp"

namespace ramify::games {

inline constexpr std::size_t most_lines = 2048;

using StoneLiterals = std::array<std::array<Literal, 64>, 2>;  ///< By player and cell.

class WinningSets {
 public:
  WinningSets(Circuit& circuit, const StoneLiterals& stones, std::size_t player);

  /// If the formula says that one flood through the player's stones reaches some cells.
  std::optional<Network> network(Literal formula) const;
  /// The least sets. Throws `TooHard` if they are too many, or a stone can make the formula false.
  std::vector<Word> minimal(Literal formula) const;

 private:
  using Sets = std::vector<Word>;

  std::optional<Sets> by_structure(Literal formula) const;
  std::optional<Sets> by_trial(Literal formula) const;
  std::optional<Sets> sets_of(Literal formula) const;
  Sets least_of(Sets sets) const;
  std::optional<Network> network(std::size_t flood, const std::vector<std::size_t>& targets) const;

  Circuit& circuit_;
  const StoneLiterals& stones_;
  std::size_t player_;
  std::map<Literal, std::size_t> cells_;  ///< Of both players' stones.
};

/// Calls `visit` on each path that has no short cut, until it returns false. It keeps within `open`. True if it always
/// returned true.
bool for_each_path(const Network& network, Word open, const std::function<bool(Word)>& visit,
                   rules::Allowance& allowance);

/// The cells of `within` that a path from `seed` reaches.
inline Word spread(const Network& network, Word seed, Word within) {
  Word reached = seed & within;
  for (Word waiting = reached; waiting != 0;) {
    const Word fresh = network.neighbours[first_cell(waiting)] & within & ~reached;
    reached |= fresh;
    waiting = (waiting & (waiting - 1)) | fresh;
  }
  return reached;
}

inline bool connects(const Network& network, Word stones) {
  return (spread(network, network.sources, stones) & network.sinks) != 0;
}

}  // namespace ramify::games

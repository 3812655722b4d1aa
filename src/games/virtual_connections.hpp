// Anshelevich's H-search: proves links between cells and groups from smaller links, in series and in parallel.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "games/placement.hpp"

namespace ramify::games {

/// A player's network in one position: its empty cells, and the empty cells around each group of the player's stones.
struct Groups {
  Groups(const Network& network, Word stones, Word empty_cells);

  /// The same among the empty cells alone: those around a group, or at one end, are all neighbours.
  Network contracted(const Network& network) const;

  Word empty;
  bool connected = false;
  /// The first two are the ends, with the groups that touch them.
  std::vector<Word> borders;
};

/// A link is given by its carrier, the empty cells that it needs. A full link holds whoever moves, and a semi-link if
/// its owner moves first.
class VirtualConnections {
 public:
  /// It stops at the first full link between the ends, or with `owner_moves` at the first of either kind.
  void search(const Network& network, const Groups& groups, bool owner_moves);

  // Between the ends.
  std::span<const Word> full() const { return links(0, 1).full; }
  std::span<const Word> semi() const { return links(0, 1).semi; }

 private:
  struct Links {
    std::vector<Word> full;
    std::vector<Word> semi;
  };

  struct Found {
    std::size_t from;
    std::size_t to;
    Word carrier;
  };

  static constexpr std::size_t most_nodes = 66;

  const Links& links(std::size_t a, std::size_t b) const {
    return links_[(std::min(a, b) * most_nodes) + std::max(a, b)];
  }
  Links& links(std::size_t a, std::size_t b) { return links_[(std::min(a, b) * most_nodes) + std::max(a, b)]; }
  void add_full(std::size_t a, std::size_t b, Word carrier);
  void add_semi(std::size_t a, std::size_t b, Word carrier);
  void add_in_parallel(std::size_t a, std::size_t b, std::size_t from, Word shared, Word carrier, int more);
  void add_in_series(std::size_t end, std::size_t middle, Word carrier);

  std::vector<Word> cells_;  ///< By node: its cell, or none for a group.
  std::vector<Links> links_ = std::vector<Links>(most_nodes * most_nodes);
  std::vector<Found> found_;
  std::array<std::vector<Found>, most_nodes> used_;  ///< By node: its full links that have been put in series.
};

}  // namespace ramify::games

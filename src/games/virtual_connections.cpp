#include "games/virtual_connections.hpp"

#include <algorithm>

#include "games/winning_sets.hpp"

namespace ramify::games {
namespace {

// More links than these cost more time than they save positions.
constexpr std::size_t most_full_links = 6;
constexpr std::size_t most_semi_links = 16;
constexpr int most_in_parallel = 4;

bool has_subset(const std::vector<Word>& carriers, Word carrier) {
  return std::ranges::any_of(carriers, [&](Word known) { return (known & ~carrier) == 0; });
}

void drop_supersets(std::vector<Word>& carriers, Word carrier) {
  std::erase_if(carriers, [&](Word known) { return (carrier & ~known) == 0; });
}

}  // namespace

Groups::Groups(const Network& network, Word stones, Word empty_cells)
    : empty(empty_cells), borders{network.sources & empty, network.sinks & empty} {
  while (stones != 0) {
    const Word group = spread(network, stones & -stones, stones);
    stones &= ~group;
    Word border = 0;
    for (const std::size_t cell : CellsOf(group)) border |= network.neighbours[cell] & empty;
    const bool at_source = (group & network.sources) != 0;
    const bool at_sink = (group & network.sinks) != 0;
    connected = connected || (at_source && at_sink);
    if (at_source || at_sink) {
      borders[at_source ? 0 : 1] |= border;
    } else if (border != 0) {
      borders.push_back(border);
    }
  }
}

Network Groups::contracted(const Network& network) const {
  Network small{{}, borders[0], borders[1]};
  for (const std::size_t cell : CellsOf(empty)) small.neighbours[cell] = network.neighbours[cell] & empty;
  for (const Word border : borders) {
    for (const std::size_t cell : CellsOf(border)) small.neighbours[cell] |= border & ~bit(cell);
  }
  return small;
}

void VirtualConnections::search(const Network& network, const Groups& groups, bool owner_moves) {
  cells_.assign(groups.borders.size(), 0);
  std::array<std::size_t, 64> nodes{};
  for (const std::size_t cell : CellsOf(groups.empty)) {
    nodes[cell] = cells_.size();
    cells_.push_back(bit(cell));
  }
  found_.clear();
  for (std::size_t a = 0; a < cells_.size(); ++a) {
    used_[a].clear();
    for (std::size_t b = 0; b < a; ++b) {
      links(a, b).full.clear();
      links(a, b).semi.clear();
    }
  }
  for (std::size_t node = 0; node < cells_.size(); ++node) {
    const Word around = cells_[node] == 0 ? groups.borders[node] : network.neighbours[first_cell(cells_[node])];
    for (const std::size_t cell : CellsOf(around & groups.empty)) add_full(node, nodes[cell], 0);
  }
  for (std::size_t next = 0; next < found_.size() && full().empty() && (!owner_moves || semi().empty()); ++next) {
    const auto [from, to, carrier] = found_[next];
    if (std::ranges::count(links(from, to).full, carrier) == 0) continue;
    add_in_series(from, to, carrier);
    add_in_series(to, from, carrier);
    used_[from].push_back({from, to, carrier});
    used_[to].push_back({to, from, carrier});
  }
}

void VirtualConnections::add_in_series(std::size_t end, std::size_t middle, Word carrier) {
  if (middle < 2) return;
  const Word taken = carrier | cells_[end];
  for (const Found& other : used_[middle]) {
    if (other.to == end || ((other.carrier | cells_[other.to]) & taken) != 0) continue;
    if (cells_[middle] == 0) {
      add_full(end, other.to, carrier | other.carrier);
    } else {
      add_semi(end, other.to, carrier | other.carrier | cells_[middle]);
    }
  }
}

void VirtualConnections::add_full(std::size_t a, std::size_t b, Word carrier) {
  Links& known = links(a, b);
  if (has_subset(known.full, carrier)) return;
  drop_supersets(known.full, carrier);
  if (known.full.size() >= (cells_[a] == 0 || cells_[b] == 0 ? 3 * most_full_links : most_full_links)) return;
  known.full.push_back(carrier);
  found_.push_back({a, b, carrier});
}

void VirtualConnections::add_semi(std::size_t a, std::size_t b, Word carrier) {
  Links& known = links(a, b);
  if (has_subset(known.full, carrier) || has_subset(known.semi, carrier)) return;
  drop_supersets(known.semi, carrier);
  Word shared = carrier;
  for (const Word other : known.semi) shared &= other;
  const bool is_full = known.semi.size() >= most_semi_links;
  if (shared == 0 && !is_full) add_in_parallel(a, b, 0, carrier, carrier, most_in_parallel - 1);
  // Between the ends, each semi-link may narrow the other player's choice.
  if (!is_full || a + b == 1) known.semi.push_back(carrier);
}

/// Semi-links that share no cell make a full one.
void VirtualConnections::add_in_parallel(std::size_t a, std::size_t b, std::size_t from, Word shared, Word carrier,
                                         int more) {
  const Links& known = links(a, b);
  for (std::size_t i = from; i < known.semi.size(); ++i) {
    const Word other = known.semi[i];
    if ((shared & other) == 0) {
      add_full(a, b, carrier | other);
    } else if (more > 1 && (shared & ~other) != 0 && !has_subset(known.full, carrier | other)) {
      add_in_parallel(a, b, i + 1, shared & other, carrier | other, more - 1);
    }
  }
}

}  // namespace ramify::games

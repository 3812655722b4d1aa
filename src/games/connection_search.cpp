#include "games/connection_search.hpp"

#include <algorithm>
#include <cmath>
#include <ramify/store/key_index.hpp>
#include <span>

#include "games/virtual_connections.hpp"
#include "games/weak_solver.hpp"
#include "games/winning_sets.hpp"

namespace ramify::games {
namespace {

using detail::Id;

/// No path needs a cell whose neighbours all touch each other. The network is contracted, less the cells of `cut`.
bool is_dead(const Network& network, std::size_t cell, Word cut = 0) {
  const Word around = network.neighbours[cell] & ~cut;
  if ((network.sources & bit(cell)) != 0) return ((around & ~network.sources) | (network.sinks & bit(cell))) == 0;
  if ((network.sinks & bit(cell)) != 0) return (around & ~network.sinks) == 0;
  Word untouched = 0;
  for (Word left = around; left != 0 && untouched == 0; left &= left - 1)
    untouched = around & ~network.neighbours[first_cell(left)] & ~(left & -left);
  return untouched == 0;
}

/// Whether either cell does all that the other can.
bool are_twins(const Network& network, std::size_t a, std::size_t b) {
  const Word pair = bit(a) | bit(b);
  return ((network.neighbours[a] ^ network.neighbours[b]) & ~pair) == 0 &&
         !std::has_single_bit(network.sources & pair) && !std::has_single_bit(network.sinks & pair);
}

/// Adds each cell's share of a current from end to end, where every link has the same resistance.
void add_current(const Network& network, Word empty, std::array<double, 64>& shares) {
  std::array<double, 64> voltages{};
  const auto touches = [](Word end, std::size_t cell) { return 2 * static_cast<double>((end >> cell) & 1); };
  const auto around = [&](std::size_t cell) {
    const auto without = [&](Word end) { return (end & bit(cell)) != 0 ? ~end : ~Word{0}; };
    return network.neighbours[cell] & without(network.sources) & without(network.sinks);
  };
  for (int round = 0; round < 24; ++round) {
    for (const std::size_t cell : CellsOf(empty)) {
      double inflow = touches(network.sources, cell) - touches(network.sinks, cell);
      for (const std::size_t next : CellsOf(around(cell))) inflow += voltages[next];
      const double links = touches(network.sources, cell) + touches(network.sinks, cell) + size_of(around(cell));
      voltages[cell] += 1.5 * ((inflow / std::max(links, 1.0)) - voltages[cell]);
    }
  }
  for (const std::size_t cell : CellsOf(empty)) {
    shares[cell] +=
        (touches(network.sources, cell) * (1 - voltages[cell])) + (touches(network.sinks, cell) * (1 + voltages[cell]));
    for (const std::size_t next : CellsOf(around(cell))) shares[cell] += std::abs(voltages[next] - voltages[cell]);
  }
}

/// Asks whether one player, the maker, can connect. The other is the breaker. It is a depth-first proof-number search
/// that looks only at the most promising of the moves that are left.
class ConnectionSearch final : public WeakSolver {
 public:
  ConnectionSearch(const Placement& game, detail::Meter& meter)
      : WeakSolver(meter, "connections", 64), game_(game), known_(meter, 3), nodes_(meter), moves_(meter) {}

 private:
  using Number = std::uint64_t;
  static constexpr Number infinite = Number{1} << 60;
  static constexpr Id unmade = UINT32_MAX;

  /// A position that has been filled in. The numbers are the mover's, and one of them is 0 once it is solved.
  struct Node {
    Number proof;
    Number disproof;
    /// The winner wins even if all the empty cells outside it go to the loser. Until then it is the other player's.
    Word carrier;
    /// A move must lie in the carrier of every threat, and of every refutation of another move.
    Word must_play;
    std::size_t first_move;
    std::size_t moves;

    void narrow(Word threat) {
      if ((must_play & ~threat) != 0) carrier |= threat;
      must_play &= threat;
    }
  };

  struct Move {
    Id next;
    std::uint32_t cell;
    Stones captured;  ///< By filling in.
  };

  struct Choice {
    std::size_t move;
    Number second;  ///< The next best move's number.
  };

  static Node solved(bool mover_wins, Word carrier) {
    return {mover_wins ? 0 : infinite, mover_wins ? infinite : 0, carrier, 0, 0, 0};
  }

  bool reaches(const detail::Key& position, Score least) override {
    const auto mover = static_cast<std::size_t>(game_.mover_in(position));
    const bool blocking_is_enough = (mover == 0 ? game_.when_full : -game_.when_full) >= least;
    maker_ = blocking_is_enough ? 1 - mover : mover;
    if (!game_.networks.at(maker_)) return blocking_is_enough;
    Stones captured{};
    const Id root = node_of(game_.stones_in(position), mover, captured);
    deepen(root, infinite, infinite);
    return nodes_[root].proof == 0;
  }

  Word empty(const Stones& stones) const { return game_.cells & ~(stones[0] | stones[1]); }

  /// Gives the breaker the dead cells, and either player a pair in which each cell answers the other. Returns the
  /// winner, if that leaves one.
  std::optional<std::size_t> fill_in(Stones& stones, Stones& captured) const {
    const Network& whole = *game_.networks[maker_];
    for (Word before = ~empty(stones); before != empty(stones);) {
      before = empty(stones);
      const Groups groups(whole, stones[maker_], before);
      if (groups.connected) return maker_;
      const Network network = groups.contracted(whole);
      const Word live = spread(network, network.sources, before) & spread(network, network.sinks, before);
      if (live == 0) return 1 - maker_;
      Word cut = before & ~live;
      for (const std::size_t cell : CellsOf(live)) cut |= is_dead(network, cell, cut) ? bit(cell) : 0;
      stones[1 - maker_] |= cut;
      if (cut == 0) capture_pair(network, stones, captured);
    }
    return std::nullopt;
  }

  void capture_pair(const Network& network, Stones& stones, Stones& captured) const {
    for (const std::size_t a : CellsOf(empty(stones))) {
      for (const std::size_t b : CellsOf(network.neighbours[a] & (bit(a) - 1))) {
        const bool is_makers = are_twins(network, a, b);
        if (!is_makers && !(is_dead(network, a, bit(b)) && is_dead(network, b, bit(a)))) continue;
        for (Stones* owned : {&stones, &captured}) (*owned)[is_makers ? maker_ : 1 - maker_] |= bit(a) | bit(b);
        return;
      }
    }
  }

  Id node_of(Stones stones, std::size_t mover, Stones& captured) {
    const std::optional<std::size_t> winner = fill_in(stones, captured);
    const std::array<Word, 3> key{stones[0], stones[1], (2 * maker_) + mover};
    if (const auto id = known_.find(key.data())) return *id;
    return keep(key.data(), winner ? solved(*winner == mover, 0) : analyse(stones, mover));
  }

  Id keep(const Word* key, const Node& node) {
    nodes_.resize(known_.size() + 1);
    const Id id = known_.insert(key).first;
    nodes_[id] = node;
    return id;
  }

  Node analyse(const Stones& stones, std::size_t mover) {
    count_position();
    Node node{1, 1, 0, empty(stones), moves_.size(), 0};
    std::array<double, 64> merits{};
    for (const std::size_t player : {1 - mover, mover}) {
      const std::optional<Network>& network = game_.networks[player];
      if (!network) continue;
      const Groups groups(*network, stones[player], empty(stones));
      links_.search(*network, groups, player == mover);
      if (!links_.full().empty()) return solved(player == mover, links_.full()[0]);
      std::vector<Word> threats(links_.semi().begin(), links_.semi().end());
      std::ranges::sort(threats, {}, [](Word threat) { return std::pair(size_of(threat), threat); });
      if (player == mover && !threats.empty()) return solved(true, threats[0]);
      for (const Word threat : threats) node.narrow(threat);
      if (node.must_play == 0) return solved(false, node.carrier);
      add_current(groups.contracted(*network), groups.empty, merits);
    }
    for (const std::size_t cell : CellsOf(node.must_play))
      moves_.push_back({unmade, static_cast<std::uint32_t>(cell), {}});
    node.moves = moves_.size() - node.first_move;
    node.disproof = node.moves;
    std::ranges::sort(moves_of(node), {}, [&](const Move& move) { return std::pair(-merits[move.cell], move.cell); });
    return node;
  }

  std::span<Move> moves_of(const Node& node) const { return {moves_.data() + node.first_move, node.moves}; }

  /// Takes in the moves that are solved.
  void absorb(Node& node, std::size_t mover) const {
    for (const Move& move : moves_of(node)) {
      if (move.next == unmade || (node.must_play & bit(move.cell)) == 0) continue;
      const Node& next = nodes_[move.next];
      if (next.proof == 0) node.narrow(next.carrier | move.captured[1 - mover]);
      if (next.disproof != 0) continue;
      node = solved(true, next.carrier | move.captured[mover] | bit(move.cell));
      return;
    }
    if (node.must_play == 0) node = solved(false, node.carrier);
  }

  /// Sets the numbers of a node that is not solved. Only the best quarter of its moves may be chosen, and others come
  /// in as those are refuted.
  Choice choose(Node& node) const {
    Choice choice{0, infinite};
    node.proof = infinite;
    node.disproof = 0;
    int wanted = 1 + (size_of(node.must_play) / 4);
    for (std::size_t at = node.first_move; at < node.first_move + node.moves; ++at) {
      const Move& move = moves_[at];
      if ((node.must_play & bit(move.cell)) == 0) continue;
      const Node next = move.next == unmade ? Node{1, 1, 0, 0, 0, 0} : nodes_[move.next];
      node.disproof = std::min(node.disproof + next.proof, infinite - 1);
      if (wanted-- <= 0) continue;
      choice.second = std::min(choice.second, std::max(node.proof, next.disproof));
      if (next.disproof < node.proof) choice.move = at;
      node.proof = std::min(node.proof, next.disproof);
    }
    return choice;
  }

  /// Goes on until the node is solved, or one of its numbers reaches its threshold.
  void deepen(Id id, Number most_proof, Number most_disproof) {
    const Stones stones{known_.key(id)[0], known_.key(id)[1]};
    const auto mover = static_cast<std::size_t>(known_.key(id)[2] % 2);
    while (nodes_[id].must_play != 0) {
      Node& node = nodes_[id];
      absorb(node, mover);
      if (node.must_play == 0) return;
      const auto [at, second] = choose(node);
      if (node.proof >= most_proof || node.disproof >= most_disproof) return;
      Move move = moves_[at];
      if (move.next == unmade) {
        Stones next = stones;
        next[mover] |= bit(move.cell);
        move.next = node_of(next, 1 - mover, move.captured);
        moves_[at] = move;
      } else {
        // Staying a quarter longer than the second best allows saves most of the switches between the two.
        deepen(move.next, most_disproof - node.disproof + nodes_[move.next].proof,
               std::min(most_proof, second + (second / 4) + 1));
      }
    }
  }

  std::vector<Word> entries() const override {
    std::vector<Word> words;
    for (std::size_t id = 0; id < known_.size(); ++id) {
      if (nodes_[id].must_play != 0) continue;
      words.insert(words.end(), known_.key(id), known_.key(id + 1));
      words.insert(words.end(), {(known_.key(id)[2] + (nodes_[id].proof == 0 ? 0 : 1)) % 2, nodes_[id].carrier});
    }
    return words;
  }

  /// After each key come the winner and the carrier.
  void restore(std::span<const Word> words) override {
    for (; words.size() >= 5; words = words.subspan(5))
      keep(words.data(), solved(words[3] % 2 == words[2] % 2, words[4]));
  }

  const Placement& game_;
  std::size_t maker_ = 0;
  VirtualConnections links_;
  detail::KeyIndex known_;
  detail::Buffer<Node> nodes_;
  detail::Buffer<Move> moves_;  ///< Each node's, the most promising first.
};

}  // namespace

bool paths_cross(const Placement& game, const detail::Key& start, rules::Allowance allowance) {
  if (!game.lines[0].empty() || !game.lines[1].empty()) return false;
  if (!game.networks[0] || !game.networks[1]) return true;
  const Stones stones = game.stones_in(start);
  const Word empty = game.cells & ~(stones[0] | stones[1]);
  const auto cuts = [&](Word path) { return !connects(*game.networks[1], stones[1] | (empty & ~path)); };
  const Groups groups(*game.networks[0], stones[0], empty);
  return !groups.connected && for_each_path(groups.contracted(*game.networks[0]), empty, cuts, allowance);
}

std::unique_ptr<detail::GameSolver> connection_solver(const Placement& game, detail::Meter& meter) {
  return std::make_unique<ConnectionSearch>(game, meter);
}

}  // namespace ramify::games

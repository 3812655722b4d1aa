#include "games/connection_search.hpp"

#include <algorithm>
#include <cmath>
#include <ramify/store/key_index.hpp>

#include "games/virtual_connections.hpp"
#include "games/weak_solver.hpp"
#include "games/winning_sets.hpp"

namespace ramify::games {
namespace {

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

/// Asks whether one player, the maker, can connect. The other is the breaker.
class ConnectionSearch final : public WeakSolver {
 public:
  ConnectionSearch(const Placement& game, detail::Meter& meter)
      : WeakSolver(meter, "connections", 64), game_(game), known_(meter, 3), proofs_(meter) {}

 private:
  /// The winner wins even if all the empty cells outside the carrier go to the loser.
  struct Proof {
    std::size_t winner;
    Word carrier;
  };

  bool reaches(const detail::Key& position, Score least) override {
    const auto mover = static_cast<std::size_t>(game_.mover_in(position));
    const bool blocking_is_enough = (mover == 0 ? game_.when_full : -game_.when_full) >= least;
    maker_ = blocking_is_enough ? 1 - mover : mover;
    return game_.networks.at(maker_) ? solve(game_.stones_in(position), mover).winner == mover : blocking_is_enough;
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

  Proof solve(Stones stones, std::size_t mover) {
    Stones captured{};
    if (const auto winner = fill_in(stones, captured)) return {*winner, captured[*winner]};
    const std::array<Word, 3> key{stones[0], stones[1], (2 * maker_) + mover};
    const auto id = known_.find(key.data());
    const Proof proof = id ? proofs_[*id] : search(stones, mover);
    if (!id) keep(key.data(), proof);
    return {proof.winner, proof.carrier | captured[proof.winner]};
  }

  void keep(const Word* key, const Proof& proof) {
    proofs_.resize(known_.size() + 1);
    proofs_[known_.insert(key).first] = proof;
  }

  /// A move must lie in the carrier of every threat, and of every refutation of another move.
  Proof search(const Stones& stones, std::size_t mover) {
    count_position();
    Word must_play = empty(stones);
    Proof lost{1 - mover, 0};
    const auto narrow = [&](Word threat) {
      if ((must_play & ~threat) != 0) lost.carrier |= threat;
      must_play &= threat;
    };
    std::array<double, 64> merits{};
    for (const std::size_t player : {1 - mover, mover}) {
      const std::optional<Network>& network = game_.networks[player];
      if (!network) continue;
      const Groups groups(*network, stones[player], empty(stones));
      links_.search(*network, groups, player == mover);
      if (!links_.full().empty()) return {player, links_.full()[0]};
      std::vector<Word> threats(links_.semi().begin(), links_.semi().end());
      std::ranges::sort(threats, {}, [](Word threat) { return std::pair(size_of(threat), threat); });
      if (player == mover && !threats.empty()) return {mover, threats[0]};
      std::ranges::for_each(threats, narrow);
      if (must_play == 0) return lost;
      add_current(groups.contracted(*network), groups.empty, merits);
    }
    while (must_play != 0) {
      std::size_t best = first_cell(must_play);
      for (const std::size_t cell : CellsOf(must_play)) best = merits[cell] > merits[best] ? cell : best;
      Stones next = stones;
      next[mover] |= bit(best);
      const Proof reply = solve(next, 1 - mover);
      if (reply.winner == mover) return {mover, reply.carrier | bit(best)};
      narrow(reply.carrier);
    }
    return lost;
  }

  std::vector<Word> entries() const override {
    std::vector<Word> words;
    for (std::size_t id = 0; id < known_.size(); ++id) {
      words.insert(words.end(), known_.key(id), known_.key(id + 1));
      words.insert(words.end(), {proofs_[id].winner, proofs_[id].carrier});
    }
    return words;
  }

  void restore(std::span<const Word> words) override {
    for (; words.size() >= 5; words = words.subspan(5)) keep(words.data(), {words[3] % 2 == 0 ? 0U : 1U, words[4]});
  }

  const Placement& game_;
  std::size_t maker_ = 0;
  VirtualConnections links_;
  detail::KeyIndex known_;
  detail::Buffer<Proof> proofs_;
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

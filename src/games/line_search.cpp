#include "games/line_search.hpp"

#include <algorithm>

#include "games/model_solver.hpp"
#include "games/winning_sets.hpp"

namespace ramify::games {
namespace {

/// An extra stone never hurts its owner, nor delays a win. So a cell on no open line need never be taken.
class LineGame {
 public:
  /// Such a cell counts as both players'.
  struct State {
    Word mine;
    Word theirs;
    Bounds known;
    std::uint32_t mover;
    std::uint32_t empty;  ///< How many cells are, dead ones included.
  };

  explicit LineGame(const Placement& game) : game_(game), turns_(turns_of(game)), images_(game.rectangle) {}

  State read(const detail::Key& position) const {
    const Stones stones = game_.stones_in(position);
    const auto mover = static_cast<std::uint32_t>(game_.mover_in(position));
    const auto empty = static_cast<std::uint32_t>(std::popcount(game_.cells & ~(stones[0] | stones[1])));
    State s = rated({stones[mover], stones[1 - mover], {}, mover, empty}, game_.lines[mover], game_.lines[1 - mover]);
    // Strategy stealing: if the second player could win, the first could do the same a move sooner.
    if (stones == Stones{} && game_.lines[0] == game_.lines[1] && game_.when_full == 0)
      s.known.low = std::max<Score>(s.known.low, 0);
    return s;
  }

  static State start() { return {}; }
  static Outcome outcome(const State& /*s*/) { return ongoing; }
  static Bounds ratings(const State& s) { return s.known; }
  static Score guess(const State& /*s*/) { return 0; }

  Bounds slow_ratings(const State& s, Bounds window) const {
    const Score rest = rating_when_full(s);
    Bounds known = s.known;
    if (rest <= window.low && can_pair(open_lines(s.mover, s.theirs), empty_cells(s), false)) known.high = rest;
    if (rest >= window.high && can_pair(open_lines(1 - s.mover, s.mine), empty_cells(s), true)) known.low = rest;
    return known;
  }

  void leaps(const State& s, const auto& take) const {
    const OpenLines mine = open_lines(s.mover, s.theirs);
    const OpenLines theirs = open_lines(1 - s.mover, s.mine);
    std::array<Score, 64> weights{};
    const Threats own = survey(mine, empty_cells(s), favoured(s.mover), weights);
    const Threats other = survey(theirs, empty_cells(s), favoured(1 - s.mover), weights);
    Word moves = other.wins;
    if (moves == 0) moves = own.forks & -own.forks;
    if (moves == 0) moves = empty_cells(s) & (other.defences | own.checks);
    if (moves == 0) moves = bit(first_cell(other.forks));
    for (const std::size_t cell : CellsOf(moves)) {
      const State next = rated({s.theirs, s.mine | bit(cell), {}, 1 - s.mover, s.empty - 1}, theirs.all(), mine.all());
      if (!take(next, MacroMove{1, false, weights[cell]})) return;
    }
  }

  std::array<Word, 3> key(const State& s) const {
    const Word tempo = (game_.when_full == 0 ? 0 : 2 * s.empty) + s.mover;
    std::array<Word, 3> least{s.mine, s.theirs, tempo};
    // Images seldom meet later in the game.
    if (turns_.size() == 1 || std::popcount(game_.cells) > static_cast<int>(s.empty) + 10) return least;
    const TurnTable::Images mine = images_.of(s.mine);
    const TurnTable::Images theirs = images_.of(s.theirs);
    for (const unsigned turn : turns_) least = std::min(least, {mine[turn], theirs[turn], tempo});
    return least;
  }

 private:
  struct OpenLines {
    std::size_t count = 0;
    std::array<Word, most_lines> lines;

    std::span<const Word> all() const { return {lines.data(), count}; }
  };

  struct Threats {
    Word wins = 0;             ///< Cells that complete a line.
    Word checks = 0;           ///< Cells that leave one a stone short.
    Word forks = 0;            ///< Cells that make two different threats.
    Word defences = ~Word{0};  ///< Cells that stop every fork.
  };

  /// The Erdős–Selfridge potential gives a line 2^-gaps of this.
  static constexpr Word whole = Word{1} << 32;
  static Word potential_of(Word gaps) { return whole >> std::min(std::popcount(gaps), 32); }

  Word empty_cells(const State& s) const { return game_.cells & ~(s.mine | s.theirs); }

  /// The first player is the likelier to win, so those lines count double.
  static Score favoured(std::size_t player) { return player == 0 ? 2 : 1; }

  Score rating_when_full(const State& s) const {
    return (s.mover == 0 ? game_.when_full : -game_.when_full) * win_in(s.empty);
  }

  OpenLines open_lines(std::size_t player, Word blocked) const {
    OpenLines open;
    for (const Word line : game_.lines[player]) {
      open.lines[open.count] = line;
      open.count += (line & blocked) == 0 ? 1 : 0;
    }
    return open;
  }

  static Threats survey(const OpenLines& open, Word empty, Score factor, std::array<Score, 64>& weights) {
    Threats threats;
    std::array<Word, 64> partners{};
    for (const Word line : open.all()) {
      const Word gaps = line & empty;
      const int missing = std::popcount(gaps);
      if (missing == 1) threats.wins |= gaps;
      if (missing == 2) threats.checks |= gaps;
      for (const std::size_t cell : CellsOf(gaps)) {
        weights[cell] += factor * static_cast<Score>(potential_of(gaps) >> 8);
        if (missing == 2) partners[cell] |= gaps;
      }
    }
    for (const std::size_t cell : CellsOf(threats.checks)) {
      const int cells = std::popcount(partners[cell]);
      if (cells < 3) continue;
      threats.forks |= bit(cell);
      threats.defences &= cells == 3 ? partners[cell] : bit(cell);
    }
    return threats;
  }

  /// Fills in what is known without search, and marks the dead cells. The lists hold at least the open lines.
  State rated(State s, std::span<const Word> mine, std::span<const Word> theirs) const {
    struct Prospects {
      Word potential = 0;
      Word wins = 0;
      bool has_won = false;
    };
    Word live = 0;
    const auto prospects = [&](std::span<const Word> lines, Word own, Word blocked) {
      Prospects found;
      for (const Word line : lines) {
        const Word open = (line & blocked) == 0 ? ~Word{0} : 0;
        const Word gaps = line & ~own;
        live |= line & open;
        found.potential += potential_of(gaps) & open;
        found.wins |= (gaps & (gaps - 1)) == 0 ? gaps & open : 0;
        found.has_won |= gaps == 0;
      }
      return found;
    };
    const Prospects own = prospects(mine, s.mine, s.theirs);
    const Prospects other = prospects(theirs, s.theirs, s.mine);
    s.mine |= game_.cells & ~live;
    s.theirs |= game_.cells & ~live;
    const Score rest = rating_when_full(s);
    s.known = {other.potential < whole ? rest : std::min(rest, loss_in(2)),
               2 * own.potential < whole ? rest : std::max(rest, win_in(3))};
    if ((other.wins & (other.wins - 1)) != 0) s.known = {loss_in(2), loss_in(2)};
    if (own.wins != 0) s.known = {win_in(1), win_in(1)};
    if (other.has_won) s.known = {loss_in(0), loss_in(0)};
    return s;
  }

  /// Whether pairs of empty cells can be found such that each line holds one. Their owner then answers each cell with
  /// the other, and so blocks every line. It may miss a pairing.
  static bool can_pair(OpenLines open, Word empty, bool blocker_moves) {
    if (open.count > 2 * static_cast<std::size_t>(std::popcount(empty))) return false;
    for (; open.count > 0; blocker_moves = false) {
      const Word hardest =
          std::ranges::min(open.all(), {}, [&](Word line) { return std::popcount(line & empty); }) & empty;
      Word best = 0;
      Score most = INT64_MIN;
      for (const std::size_t a : CellsOf(hardest)) {
        for (const std::size_t b : CellsOf(blocker_moves ? bit(a) : hardest & (bit(a) - 1))) {
          const Word pair = bit(a) | bit(b);
          Score merit = 0;
          for (const Word line : open.all()) merit += (line & pair) == pair ? 3 : -Score{(line & pair) != 0};
          if (merit > most) best = pair;
          most = std::max(most, merit);
        }
      }
      if (best == 0) return false;
      empty &= ~best;
      const Word* const left = std::remove_if(open.lines.data(), open.lines.data() + open.count,
                                              [&](Word line) { return (line & best) == best; });
      open.count = static_cast<std::size_t>(left - open.lines.data());
    }
    return true;
  }

  const Placement& game_;
  std::vector<unsigned> turns_;
  TurnTable images_;
};

}  // namespace

std::vector<unsigned> turns_of(const Placement& game) {
  std::vector<unsigned> turns;
  for (unsigned turn = 0; turn < game.rectangle.turns(); ++turn) {
    const auto keeps = [&](const std::vector<Word>& lines) {
      return std::ranges::all_of(
          lines, [&](Word line) { return std::ranges::binary_search(lines, game.rectangle.turned(line, turn)); });
    };
    if (game.rectangle.turned(game.cells, turn) == game.cells && std::ranges::all_of(game.lines, keeps))
      turns.push_back(turn);
  }
  return turns;
}

std::unique_ptr<detail::GameSolver> line_solver(const Placement& game, bool weak, detail::Meter& meter) {
  return std::make_unique<ModelSolver<LineGame>>(LineGame(game), &LineGame::read, "lines", weak, weak ? 2048 : 0,
                                                 meter);
}

}  // namespace ramify::games

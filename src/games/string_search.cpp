#include "games/string_search.hpp"

#include <algorithm>
#include <map>

#include "games/cell_sets.hpp"
#include "games/model_solver.hpp"
#include "ground/automorphisms.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify::games {
namespace {

bool is_uncut(const StringsAndCoins::String& string, const detail::Key& position) {
  return (rules::runtime::get_bits(position.data(), string.offset, 1) != 0) == string.is_set;
}

/// Strings that are tied to the same coins are alike, so a bundle of them is always cut from its top.
struct Bundle {
  std::vector<std::size_t> coins;
  std::vector<StringsAndCoins::String> strings;
  std::size_t first = 0;  ///< Its lowest bit.
};

/// Up to eight maps of the bundles that keep the game, the identity first.
std::vector<rules::Permutation> maps_of(const std::vector<Bundle>& bundles, std::size_t coins) {
  rules::ColouredGraph graph;
  rules::Permutation identity;
  for (const Bundle& bundle : bundles)
    identity.push_back(graph.add_vertex(static_cast<std::uint32_t>(bundle.strings.size())));
  for (std::size_t coin = 0; coin < coins; ++coin) graph.add_vertex(0);
  for (const rules::Vertex bundle : identity) {
    for (const std::size_t coin : bundles[bundle].coins)
      graph.add_edge(bundle, static_cast<rules::Vertex>(bundles.size() + coin));
  }
  const std::vector<rules::Permutation> generators = graph.automorphisms(bundles.size());
  std::vector<rules::Permutation> maps{identity};
  for (std::size_t next = 0; next < maps.size(); ++next) {
    for (const rules::Permutation& generator : generators) {
      rules::Permutation product = maps[next];
      for (rules::Vertex& image : product) image = generator[image];
      if (maps.size() < 8 && std::ranges::count(maps, product) == 0) maps.push_back(std::move(product));
    }
  }
  return maps;
}

class StringGame {
 public:
  static constexpr bool scored = true;

  struct State {
    Word strings;
    std::int32_t lead;  ///< The mover's.
    std::int32_t coins;
  };

  StringGame(std::vector<Bundle> bundles, std::size_t coins, const detail::Points& points)
      : bundles_(std::move(bundles)),
        points_(points),
        maps_(maps_of(bundles_, coins)),
        coins_(coins),
        images_(image_table()) {
    for (const Bundle& bundle : bundles_) {
      for (std::size_t string = bundle.first; string < bundle.first + bundle.strings.size(); ++string) {
        for (const std::size_t coin : bundle.coins) coins_[coin] |= bit(string);
        if (string > bundle.first) stacked_ |= bit(string);
      }
    }
    for (const Word coin : coins_) {
      for (const std::size_t string : CellsOf(coin)) ends_.at(string)[ends_.at(string)[0] == 0 ? 0 : 1] = coin;
    }
  }

  State read(const detail::Key& position) const {
    State s{0, static_cast<std::int32_t>(points_.lead(position.data())), 0};
    for (const Bundle& bundle : bundles_) {
      std::size_t next = bundle.first;
      for (const auto& string : bundle.strings) s.strings |= is_uncut(string, position) ? bit(next++) : 0;
    }
    for (const Word coin : coins_) s.coins += (coin & s.strings) != 0 ? 1 : 0;
    return s;
  }

  static State start() { return {}; }
  static Outcome outcome(const State& s) { return s.coins == 0 ? margin(s.lead) : ongoing; }
  static Bounds bounds(const State& s) { return {s.lead - s.coins, s.lead + s.coins}; }
  static Score banked(const State& s) { return s.lead; }

  /// With a coin on offer, the only other move worth making is to give away the two coins that it leads to.
  void leaps(const State& s, const auto& take) const {
    const Ties ties = ties_of(s.strings);
    Word moves = s.strings;
    if (ties.last != 0)
      moves = ties.free() != 0 ? bit(first_cell(ties.free())) : ties.last | declining(s.strings, ties);
    // A bundle is cut from its top, and whoever has a move in it has that one.
    for (const std::size_t string : CellsOf(moves & ~((s.strings & stacked_) >> 1))) {
      const bool takes = (ties.last & bit(string)) != 0;
      const bool gives = (ties.last_two & bit(string)) != 0;
      State next = takes ? after_taking(s, string) : State{s.strings ^ bit(string), -s.lead, s.coins};
      for (Word free = 0; (gives || takes) && (free = ties_of(next.strings).free()) != 0;)
        next = after_taking(next, first_cell(free));
      if (!take(next, MacroMove{1, takes, takes || !gives ? 0 : next.coins - s.coins - 1})) return;
    }
  }

  Word key(const State& s) const {
    const TurnTable::Images images = images_.of(s.strings);
    return *std::min_element(images.data(), images.data() + maps_.size());
  }

 private:
  struct Ties {
    Word last = 0;      ///< The strings of coins that have just one.
    Word last_two = 0;  ///< The same for two.

    /// Taking a coin never costs anything unless it puts another on offer.
    Word free() const { return last & ~last_two; }
  };

  Ties ties_of(Word strings) const {
    Ties ties;
    for (const Word coin : coins_) {
      const int count = std::popcount(coin & strings);
      ties.last |= count == 1 ? coin & strings : 0;
      ties.last_two |= count == 2 ? coin & strings : 0;
    }
    return ties;
  }

  Word declining(Word strings, const Ties& ties) const {
    Word moves = 0;
    for (const std::size_t string : CellsOf(ties.last)) {
      for (const Word coin : ends_[string]) moves |= coin & strings;
    }
    return moves;
  }

  State after_taking(const State& s, std::size_t string) const {
    std::int32_t taken = 0;
    for (const Word coin : ends_[string]) taken += (coin & s.strings) == bit(string) ? 1 : 0;
    return {s.strings ^ bit(string), s.lead + taken, s.coins - taken};
  }

  TurnTable image_table() const {
    const auto image = [&](std::size_t string, unsigned map) {
      std::size_t bundle = 0;
      while (string >= bundles_[bundle].first + bundles_[bundle].strings.size()) ++bundle;
      return bit(bundles_[maps_[map][bundle]].first + string - bundles_[bundle].first);
    };
    return {bundles_.back().first + bundles_.back().strings.size(), maps_.size(), image};
  }

  std::vector<Bundle> bundles_;
  detail::Points points_;
  std::vector<rules::Permutation> maps_;
  std::vector<Word> coins_;  ///< Their strings.
  TurnTable images_;
  Word stacked_ = 0;                            ///< The strings that are not the lowest of their bundles.
  std::array<std::array<Word, 2>, 64> ends_{};  ///< By string: the strings of its coins.
};

}  // namespace

std::unique_ptr<detail::GameSolver> string_solver(const StringsAndCoins& game, const detail::Points& points,
                                                  const detail::Key& start, detail::Meter& meter) {
  std::vector<std::vector<std::size_t>> coins_of(game.strings.size());
  for (std::size_t coin = 0; coin < game.coins.size(); ++coin) {
    for (const std::size_t string : game.coins[coin]) coins_of[string].push_back(coin);
  }
  std::vector<Bundle> bundles;
  for (std::size_t string = 0; string < coins_of.size(); ++string) {
    if (!is_uncut(game.strings[string], start)) continue;
    if (coins_of[string].size() > 2) return nullptr;
    auto bundle = std::ranges::find(bundles, coins_of[string], &Bundle::coins);
    if (bundle == bundles.end()) bundle = bundles.insert(bundle, {coins_of[string], {}});
    bundle->strings.push_back(game.strings[string]);
  }
  std::size_t strings = 0;
  for (Bundle& bundle : bundles) bundle.first = std::exchange(strings, strings + bundle.strings.size());
  if (strings == 0 || strings > 64 || std::abs(points.lead(start.data())) > 1 << 24) return nullptr;
  return std::make_unique<ModelSolver<StringGame>>(StringGame(std::move(bundles), game.coins.size(), points),
                                                   &StringGame::read, "strings", false, 0, meter);
}

}  // namespace ramify::games

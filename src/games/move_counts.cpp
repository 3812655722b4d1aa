#include "games/move_counts.hpp"

#include <cstdlib>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace ramify::games {
namespace {

Word shifted_down(Word cells, int by) { return by >= 0 ? cells >> by : cells << -by; }

/// How far above the anchor of `pattern` that of `other` lies, where the two share a cell.
std::set<int> overlap_offsets(Word pattern, Word other) {
  std::set<int> offsets;
  for (const std::size_t cell : CellsOf(pattern)) {
    for (const std::size_t step : CellsOf(other)) offsets.insert(static_cast<int>(cell) - static_cast<int>(step));
  }
  return offsets;
}

/// Weights on the cells, by which each of a player's moves weighs at least `per_move`.
struct Cover {
  Word once;
  Word again;
  int per_move;

  int weight(Word cells) const { return size_of(cells & once) + size_of(cells & again); }
};

/// Moves that are set aside. In each round the other player spoils the heaviest but one, and the owner makes that.
/// A move is worth `per_move` for itself, and its weight for what it takes from the other player.
class Pile {
 public:
  static constexpr int heaviest = 4;

  Pile(int round, int per_move) : round_(static_cast<unsigned>(round)), per_move_(per_move) {}

  /// A weight of -1 adds nothing.
  void add(int weight) { counts_ += Word{0x0101010101} >> (8 * (heaviest - std::min(weight, heaviest))); }

  int worth(bool moves_first) const {
    const auto share = [&](int weight) {
      return static_cast<int>((at_least(weight) + (moves_first ? round_ - 1 : 0)) * inverse_ >> 16);
    };
    int total = per_move_ * share(0);
    for (int weight = 1; weight <= heaviest; ++weight) total += share(weight);
    return total;
  }

  /// What the lightest move is worth, if it is left over after the whole rounds.
  int spare() const {
    if ((at_least(0) * inverse_ >> 16) * round_ == at_least(0)) return 0;
    int total = per_move_;
    for (int weight = 1; weight <= heaviest; ++weight) total += at_least(weight) == at_least(0) ? 1 : 0;
    return total;
  }

 private:
  static constexpr auto inverses = [] {
    std::array<unsigned, 66> all{};
    for (unsigned round = 1; round < all.size(); ++round) all.at(round) = (65536 / round) + 1;
    return all;
  }();

  unsigned at_least(int weight) const { return (counts_ >> (8 * weight)) & 255; }

  unsigned round_;
  unsigned inverse_ = inverses[round_];  ///< It divides any count here exactly.
  int per_move_;
  Word counts_ = 0;  ///< A byte for each weight: the moves that have at least that.
};

/// Moving second. If both piles have a move to spare, the other player can spoil only one of those.
int worth_of(const Pile& a, const Pile& b) { return a.worth(false) + b.worth(false) + std::min(a.spare(), b.spare()); }

}  // namespace

/// Where a player can move. Every move covers a cell of `early`, and one of `late`.
struct MoveCounts::Room {
  Word usable = 0;
  Word early = 0;
  Word late = 0;
};

struct MoveCounts::Reserve {
  /// Once the guard is played, the ward is safe. No move of the other player touches two areas, so the owner gets every
  /// second. One that spoils the guard and a move beside it leaves the ward in that move's place.
  struct Area {
    Word guard;
    Word ward;
  };

  /// Up to 64 items, which need no clearing.
  template <class Item>
  class Few {
   public:
    Few() {}  // NOLINT(modernize-use-equals-default, cppcoreguidelines-pro-type-member-init)

    void push_back(const Item& item) { items_[size_++] = item; }
    std::span<const Item> all() const { return {items_.data(), size_}; }

   private:
    std::array<Item, 64> items_;
    std::size_t size_ = 0;
  };

  /// Against a player whose moves cover at most `most_cells`.
  Lead lead(const Cover& cover, int most_cells) const {
    const std::span<const Area> paired = areas.all().first(areas.all().size() / 2 * 2);
    int lightest_area = 128;
    int lightest_ward = Pile::heaviest;
    for (const auto [guard, ward] : paired) {
      lightest_area = std::min(lightest_area, cover.weight(guard | ward));
      lightest_ward = std::min(lightest_ward, cover.weight(ward));
    }
    Pile lone(2, cover.per_move);
    Pile rest(most_cells + 1, cover.per_move);
    for (const Word move : moves.all()) {
      const int weight = std::min(cover.weight(move), (move & beside_areas) != 0 ? lightest_ward : Pile::heaviest);
      const bool is_lone = (move & shared) == 0;
      lone.add(is_lone ? weight : -1);
      rest.add(is_lone ? -1 : weight);
    }
    int first = 0;
    if (paired.size() < areas.all().size()) {
      const auto [guard, ward] = areas.all().back();
      first = worth_of(lone, rest) + (2 * cover.per_move) + cover.weight(guard | ward);
      rest.add(cover.weight(guard));
      rest.add(cover.weight(ward));
    }
    first = std::max({first, lone.worth(true) + rest.worth(false), lone.worth(false) + rest.worth(true)});
    const int pairs = static_cast<int>(paired.size() / 2);
    const int left = cover.weight(~Word{0}) - (pairs * lightest_area);
    const auto ahead = [&](int worth) {
      constexpr int bias = 64;  // So that the division rounds down.
      return safe + (2 * pairs) + bias - ((left - worth + (bias * cover.per_move)) / cover.per_move);
    };
    return {ahead(first) - 1, ahead(worth_of(lone, rest))};
  }

  int safe = 0;  ///< Moves that cover no cell which the other player could use.
  Few<Area> areas;
  Few<Word> moves;  ///< The rest.
  Word beside_areas = 0;
  Word shared = 0;  ///< The cells of the other player's moves that could spoil two of the rest.
};

Word MoveCounts::Piece::within(Word cells) const {
  Word found = anchors & cells;
  for (const std::size_t step : CellsOf(pattern - 1)) found &= cells >> step;
  return found;
}

Word MoveCounts::Piece::cells_of(Word some) const {
  Word cells = some;
  for (const std::size_t step : CellsOf(pattern - 1)) cells |= some << step;
  return cells;
}

Word MoveCounts::Piece::lowest_apart(Word some) const {
  Word apart = some;
  for (const std::size_t step : CellsOf(overlaps)) apart &= ~(some << step);
  return apart;
}

Word MoveCounts::Piece::highest_apart(Word some) const {
  Word apart = some;
  for (const std::size_t step : CellsOf(overlaps)) apart &= ~(some >> step);
  return apart;
}

bool MoveCounts::is_packing(const TokenRules& rules) {
  return std::ranges::all_of(rules.moves, [](const TokenMove& move) {
    return move.needs == move.takes && move.needs[1] == 0 && move.gives == Tokens{};
  });
}

MoveCounts::MoveCounts(const TokenRules& rules) {
  for (const TokenMove& move : rules.moves) {
    Side& side = sides_.at(move.player);
    const Word cells = move.needs[0];
    const Word pattern = cells >> first_cell(cells);
    auto piece = std::ranges::find(side.pieces, pattern, &Piece::pattern);
    if (piece == side.pieces.end()) piece = side.pieces.insert(piece, {.pattern = pattern});
    piece->anchors |= bit(first_cell(cells));
    for (const std::size_t cell : CellsOf(cells)) {
      piece->overlaps |= (cells >> cell) & ~Word{1};
      side.reach.at(cell) |= cells;
    }
    side.fewest_cells = std::min(side.fewest_cells, size_of(cells));
    side.most_cells = std::max(side.most_cells, size_of(cells));
  }
  for (std::size_t player = 0; player < 2; ++player) {
    for (std::size_t piece = 0; piece < sides_.at(player).pieces.size(); ++piece) find_guardings(player, piece);
  }
}

/// Takes the two offsets at which a guard blocks the most.
void MoveCounts::find_guardings(std::size_t player, std::size_t piece) {
  const Word pattern = sides_.at(player).pieces[piece].pattern;
  const std::set<int> own = overlap_offsets(pattern, pattern);
  std::vector<std::set<int>> threats;
  std::map<int, int> blocked;
  for (const Piece& other : sides_.at(1 - player).pieces) {
    for (const int a : threats.emplace_back(overlap_offsets(pattern, other.pattern))) {
      for (const int b : threats.back()) blocked[a - b] += !own.contains(a - b) && std::abs(a - b) < 64 ? 1 : 0;
    }
  }
  for (int taken = 0; taken < 2 && !blocked.empty(); ++taken) {
    auto& [offset, count] = *std::ranges::max_element(blocked, {}, &std::pair<const int, int>::second);
    if (std::exchange(count, 0) == 0) return;
    Guarding& guarding = sides_.at(player).guardings.emplace_back(Guarding{piece, offset, {}});
    for (std::size_t other = 0; other < threats.size(); ++other) {
      for (const int threat : threats[other]) {
        if (!threats[other].contains(threat - offset)) guarding.threats.push_back({other, threat});
      }
    }
  }
}

MoveCounts::Room MoveCounts::room_of(std::size_t player, Word free) const {
  Room room;
  for (const Piece& piece : sides_[player].pieces) {
    room.usable |= piece.cells_of(piece.within(free));
    Word early = piece.within(free & ~room.early);
    Word late = piece.within(free & ~room.late);
    for (; (early | late) != 0; early = piece.within(free & ~room.early), late = piece.within(free & ~room.late)) {
      room.early |= piece.highest_apart(early);
      room.late |= piece.lowest_apart(late) << last_cell(piece.pattern);
    }
  }
  return room;
}

void MoveCounts::set_areas_aside(std::size_t player, Word all, Word& free, Reserve& reserve) const {
  const Side& other = sides_[1 - player];
  for (const auto& [number, offset, threats] : sides_[player].guardings) {
    const Piece& piece = sides_[player].pieces[number];
    Word wards = piece.within(free & ~reserve.beside_areas);
    wards &= shifted_down(wards, offset);
    for (const auto [threat, at] : threats) wards &= ~shifted_down(other.pieces[threat].within(all), at);
    for (const std::size_t anchor : CellsOf(wards)) {
      const Reserve::Area area{piece.pattern << (static_cast<int>(anchor) + offset), piece.pattern << anchor};
      const Word cells = area.guard | area.ward;
      if ((cells & reserve.beside_areas) != 0) continue;
      reserve.areas.push_back(area);
      reserve.beside_areas |= cells;
      for (const std::size_t cell : CellsOf(cells)) reserve.beside_areas |= other.reach[cell];
      free &= ~cells;
    }
  }
  // A larger move could spoil more than the ward makes up for.
  if (other.most_cells > 2) free &= ~reserve.beside_areas;
}

void MoveCounts::set_aside(std::size_t player, Word all, Word contested, Reserve& reserve) const {
  Word free = all;
  for (const Piece& piece : sides_[player].pieces) {
    for (Word left = 0; (left = piece.lowest_apart(piece.within(free & ~contested))) != 0;) {
      reserve.safe += size_of(left);
      free ^= piece.cells_of(left);
    }
  }
  set_areas_aside(player, all, free, reserve);
  Word exposed = 0;
  if (const auto areas = reserve.areas.all(); areas.size() % 2 == 1) exposed = areas.back().guard | areas.back().ward;
  for (const Piece& piece : sides_[player].pieces) {
    Word chosen = 0;
    for (Word left = 0; (left = piece.lowest_apart(piece.within(free & ~exposed))) != 0;) {
      chosen |= left;
      exposed |= piece.cells_of(left);
    }
    for (const std::size_t anchor : CellsOf(chosen)) reserve.moves.push_back(piece.pattern << anchor);
  }
  for (const Piece& piece : sides_[1 - player].pieces) {
    Word once = 0;
    Word twice = 0;
    for (const std::size_t step : CellsOf(piece.pattern)) {
      twice |= once & (exposed >> step);
      once |= exposed >> step;
    }
    reserve.shared |= piece.cells_of(twice & piece.within(all));
  }
}

MoveCounts::Outlook MoveCounts::count(Word free, std::size_t player) const {
  const Side& other = sides_[1 - player];
  const Room room = room_of(1 - player, free);
  Reserve reserve;
  set_aside(player, free, room.usable, reserve);
  const Lead by_ends = reserve.lead({room.early, room.late, 2}, other.most_cells);
  const Lead by_area = reserve.lead({room.usable, 0, other.fewest_cells}, other.most_cells);
  return {{std::max(by_ends.first, by_area.first), std::max(by_ends.second, by_area.second)},
          reserve.safe - size_of(room.late)};
}

#ifdef __x86_64__
[[gnu::flatten, gnu::target("bmi,bmi2,popcnt")]] MoveCounts::Outlook MoveCounts::count_with_popcnt(
    Word free, std::size_t player) const {
  return count(free, player);
}
#endif

MoveCounts::Outlook MoveCounts::outlook(Word free, std::size_t player) const {
#ifdef __x86_64__
  if (__builtin_cpu_supports("bmi2")) return count_with_popcnt(free, player);
#endif
  return count(free, player);
}

}  // namespace ramify::games

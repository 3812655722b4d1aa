#include "games/token_game.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace ramify::games {
namespace {

template <class Change>
TokenMove mapped(TokenMove move, const Change& change) {
  for (Tokens* tokens : {&move.needs, &move.takes, &move.gives}) *tokens = change(*tokens);
  return move;
}

}  // namespace

TokenGame::TokenGame(TokenRules rules) : rules_(std::move(rules)), images_(rules_.rectangle) {
  for (const TokenMove& move : rules_.moves) add_move(move);
  find_maps();
  if (!rules_.is_misere && MoveCounts::is_packing(rules_)) counts_.emplace(rules_);
  const auto [width, height] = rules_.rectangle;
  Word but_last_column = 0;
  Word but_last_row = 0;
  for (std::size_t cell = 0; cell < width * height; ++cell) {
    rows_.at(cell) = static_cast<std::uint8_t>(cell / width);
    if (cell % width + 1 < width) but_last_column |= bit(cell);
    if (cell / width + 1 < height) but_last_row |= bit(cell);
  }
  slides_ = is_same_after(1, but_last_column) && (height == 1 || is_same_after(width, but_last_row));
}

void TokenGame::add_move(const TokenMove& move) {
  const std::size_t anchor = first_cell(cells_of(move.needs));
  const Tokens pattern{move.needs[0] >> anchor, move.needs[1] >> anchor};
  std::vector<Family>& families = families_.at(move.player);
  auto family = std::ranges::find_if(
      families, [&](const Family& one) { return one.pattern == pattern && (one.anchors & bit(anchor)) == 0; });
  if (family == families.end()) {
    family = families.emplace(family);
    family->pattern = pattern;
    for (std::size_t kind = 0; kind < 2; ++kind) {
      for (const std::size_t step : CellsOf(pattern.at(kind))) family->tests.emplace_back(kind, step);
    }
  }
  family->anchors |= bit(anchor);
  family->effects.at(anchor) = {move.takes, move.gives};
  for (const std::size_t cell : CellsOf(cells_of(move.needs))) {
    for (const std::size_t other : CellsOf((cells_of(move.needs) | cells_of(move.takes)) & ~bit(cell))) {
      const auto [low, high] = std::minmax(cell, other);
      auto link = std::ranges::find(links_, high - low, &Link::step);
      if (link == links_.end()) link = links_.insert(link, {high - low, 0});
      link->from |= bit(low);
    }
  }
  gives_tokens_ = gives_tokens_ || move.gives != Tokens{};
}

void TokenGame::find_maps() {
  const Rectangle& rectangle = rules_.rectangle;
  for (std::size_t swap = 0; swap < 2; ++swap) {
    for (unsigned number = 0; number < 2 * rectangle.turns(); ++number) {
      const Map map{number / 2, number % 2 == 1};
      const auto image = [&](Tokens tokens) {
        if (map.swaps_kinds) std::swap(tokens[0], tokens[1]);
        return Tokens{rectangle.turned(tokens[0], map.turn), rectangle.turned(tokens[1], map.turn)};
      };
      const auto is_kept = [&](TokenMove move) {
        move.player ^= swap;
        return rules_.moves.contains(mapped(move, image));
      };
      if (!std::ranges::all_of(rules_.moves, is_kept)) continue;
      maps_.at(swap).push_back(map);
      is_impartial_ = is_impartial_ || (swap == 1 && number == 0);
    }
  }
}

/// Whether the game within the region is that within the region `step` cells higher.
bool TokenGame::is_same_after(std::size_t step, Word region) const {
  const auto within = [&](std::size_t shift) {
    std::set<TokenMove> moves;
    for (const TokenMove& move : rules_.moves) {
      if ((cells_of(move.needs) & ~(region << shift)) != 0) continue;
      moves.insert(mapped(
          move, [&](const Tokens& all) { return Tokens{(all[0] >> shift) & region, (all[1] >> shift) & region}; }));
    }
    return moves;
  };
  return within(0) == within(step);
}

std::string TokenGame::symmetry_text() const {
  std::vector<std::string> ways;
  if (slides_) ways.emplace_back("a shift");
  if (maps_[0].size() > 1) ways.push_back("any of " + counted(maps_[0].size(), "map") + " of the board");
  if (can_swap_players()) ways.emplace_back("a swap of the players");
  return join(ways, ", or ");
}

Tokens TokenGame::canonical(const Tokens& part, bool swapped) const {
  const auto [width, height] = rules_.rectangle;
  // How far the part is from the left and the right side, and from the top and the bottom.
  std::array<std::size_t, 2> across{};
  std::array<std::size_t, 2> down{};
  if (slides_) {
    const Word cells = cells_of(part);
    Word columns = cells;
    for (std::size_t rows = 1; rows < height; rows *= 2) columns |= columns >> (rows * width);
    columns &= ~Word{0} >> (64 - width);
    across = {first_cell(columns), width - 1 - last_cell(columns)};
    down = {rows_[first_cell(cells)], height - 1 - rows_[last_cell(cells)]};
  }
  const std::array<TurnTable::Images, 2> images{images_.of(part[0]), images_.of(part[1])};
  detail::DoubleWord least = ~detail::DoubleWord{0};
  for (const auto [turn, swaps_kinds] : maps_[swapped ? 1 : 0]) {
    const std::size_t x = across[turn & 1];
    const std::size_t y = down[(turn >> 1) & 1];
    const std::size_t shift = (turn & 4) != 0 ? (x * width) + y : (y * width) + x;
    const std::size_t kind = swaps_kinds ? 1 : 0;
    least =
        std::min(least, (detail::DoubleWord{images[kind][turn] >> shift} << 64) | (images[1 - kind][turn] >> shift));
  }
  return {static_cast<Word>(least >> 64), static_cast<Word>(least)};
}

}  // namespace ramify::games

// What the searches over a game's parts share: the game, and a table of bounds.
#pragma once

#include <array>
#include <ramify/game/growing_table.hpp>

#include "games/token_game.hpp"
#include "games/weak_solver.hpp"

namespace ramify::games {

class PartSearch : public WeakSolver {
 protected:
  /// A part, and a number of up to 32 bits. Only an entry whose number is below `lasting` means the same in another
  /// run.
  struct Slot {
    std::array<Word, 3> key;
    Word hash;
  };

  PartSearch(const TokenGame& game, std::string_view name, Word lasting, detail::Meter& meter)
      : WeakSolver(meter, name, 4096),
        game_(game),
        lasting_(lasting),
        words_(has_short_keys(game) ? 2 : 3),
        table_(meter, words_, SIZE_MAX) {}

  const TokenGame& game() const { return game_; }

  Slot slot_of(const Tokens& part, Word number) const {
    Slot slot{{part[0], part[1], number}, 0};
    if (words_ == 2) slot.key = {part[0] ^ (number >> 16 << 48), part[1] | (number << 48), 0};
    if (words_ == 2 && is_one_kind_) slot.key = {part[0], number, 0};
    slot.hash = Table::hash_of(slot.key.data(), words_);
    table_.table().prefetch(slot.hash, words_);
    return slot;
  }

  Bounds find(const Slot& slot) const {
    const Table& table = table_.table();
    return (words_ == 2 ? table.find(slot.hash, slot.key.data(), 2) : table.find(slot.hash, slot.key.data(), 3)).bounds;
  }

  /// Its search began when `positions()` was `since`.
  void store(const Slot& slot, Bounds bounds, std::uint64_t since) {
    stores_ += 4;  // An entry here saves far more work than one of alpha-beta, so the table grows sooner.
    if (table_.is_crowded(stores_)) table_.grow();
    const auto work = static_cast<unsigned>(std::min<Word>(std::bit_width(positions() - since), 31));
    table_.table().store(slot.hash, slot.key.data(), words_, {bounds, {work & 31, 0, 0}});
  }

 private:
  using Table = detail::TranspositionTable;

  static bool has_one_kind(const TokenGame& game) {
    return std::ranges::all_of(game.rules().readings, [](const auto& reading) { return reading.kind == 0; });
  }
  static bool has_short_keys(const TokenGame& game) {
    return has_one_kind(game) || game.rules().rectangle.width * game.rules().rectangle.height <= 48;
  }

  Word number_in(const Word* key) const {
    if (words_ == 3 || is_one_kind_) return key[words_ - 1];
    return (key[0] >> 48 << 16) | (key[1] >> 48);
  }

  std::vector<Word> entries() const final {
    return table_.costliest([this](const Word* key) { return number_in(key) < lasting_; });
  }
  void restore(std::span<const Word> entries) final { table_.restore(entries); }

  const TokenGame& game_;
  Word lasting_;
  bool is_one_kind_ = has_one_kind(game_);
  std::size_t words_;
  detail::GrowingTable table_;
  std::size_t stores_ = 0;
};

}  // namespace ramify::games

// Who wins a partisan or a misère game of tokens.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "games/part_search.hpp"
#include "games/sums.hpp"

namespace ramify::games {

/// The game and the meter must outlive it.
class SumSearch final : public PartSearch {
 public:
  SumSearch(const TokenGame& game, detail::Meter& meter) : PartSearch(game, "sums", 2, meter), sums_(game, meter) {}

 private:
  /// The largest part is kept out of the numbered sums, which so stay few. It stays where it lies on the board,
  /// so that ties between moves fall alike throughout, and lines of play meet.
  struct Position {
    Tokens part;
    Id rest;
    std::size_t mover;
  };

  struct Option {
    Position next;
    Slot slot;
    int order;
    int tie;
    bool is_judged;
  };

  bool reaches(const detail::Key& position, Score least) override;
  /// Adds tokens to a part, or none, and a sum.
  Position position_of(const Tokens& tokens, Tokens part, Id rest, std::size_t mover);
  Slot slot_of(const Position& position);
  void rate_openings(const Tokens& tokens);
  int& opening(std::size_t player, Word cells) {
    return openings_[(((player * 64) + first_cell(cells)) * 64) + last_cell(cells)];
  }
  /// Whether the mover wins, if counts of moves tell. Otherwise it sets how much the position promises the mover.
  std::optional<bool> judge(const Position& position, int& promise) const;
  /// Leaves out those that are plainly lost. True if the mover plainly wins.
  bool list_options(const Position& position, std::vector<Option>& options);
  bool wins(const Position& position, const Slot& slot, std::size_t depth);
  bool has_winning_option(const Position& position, std::size_t depth);

  Sums sums_;
  /// For breaking ties: what a move promises the other player at the start, by its player and its end cells.
  std::vector<int> openings_;
  std::deque<std::vector<Option>> options_;  ///< By depth.
};

}  // namespace ramify::games

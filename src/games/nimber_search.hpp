// Impartial games of tokens, by Sprague–Grundy theory: a sum's nimber is the XOR of those of its parts.
#pragma once

#include <deque>
#include <vector>

#include "games/part_search.hpp"

namespace ramify::games {

/// The game must be impartial and not misère. It and the meter must outlive the search.
class NimberSearch final : public PartSearch {
 public:
  NimberSearch(const TokenGame& game, detail::Meter& meter) : PartSearch(game, "nimbers", 1, meter) {}

  Score nimber(const detail::Key& position);

 private:
  /// A sum's largest part, and the nimber of the rest.
  struct Couple {
    Tokens part;
    Score heap;
    Slot slot;
    int order;
  };

  bool reaches(const detail::Key& position, Score least) override;
  Couple couple_of(const Tokens& tokens, Score heap, std::size_t depth);
  /// The part's nimber, or if that is more than `most`, some number that is too.
  Score nimber(const Tokens& part, Score most, std::size_t depth);
  bool has_option(const Tokens& part, Score nimber, std::size_t depth);

  std::deque<std::vector<Couple>> options_;  ///< By depth.
};

}  // namespace ramify::games

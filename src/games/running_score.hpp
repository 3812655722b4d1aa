// The part of a scored game's state that only adds to the final margin, and a bound on what can still be won.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "ground/allowance.hpp"

namespace ramify::games {

/// Strings and Coins, of which Dots and Boxes is a case: a move cuts a string, and whoever cuts a coin's last string
/// takes the coin and moves again.
struct StringsAndCoins {
  struct String {
    std::size_t offset;  ///< Its bit in a key.
    bool is_set;         ///< That bit, while it is uncut.
  };

  std::vector<String> strings;
  std::vector<std::vector<std::size_t>> coins;  ///< Each one's strings.
};

struct RunningScore {
  struct Part {
    std::size_t variable;
    std::size_t element;
    rules::Int weight;
  };

  /// Their sum is A's lead. No move and no ending depends on them, and every ending adds it to A's margin.
  std::vector<Part> parts;
  /// But for that lead, a position is worth the same to whoever is to move.
  bool players_alike = false;
  /// Neither player can gain more than this on the other from here on.
  std::optional<rules::Expr> reserve;
  std::optional<StringsAndCoins> strings;
};

/// Throws `TooHard` if there is none, or it cannot be proved.
RunningScore derive_running_score(const rules::Model& model, rules::Allowance allowance);

}  // namespace ramify::games

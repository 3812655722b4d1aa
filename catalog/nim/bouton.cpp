#include "catalog/nim/bouton.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace ramify::nim {
namespace {

Heap nim_sum(std::span<const Heap> piles) { return std::reduce(piles.begin(), piles.end(), Heap{0}, std::bit_xor()); }
bool is_large(Heap pile) { return pile > 1; }

}  // namespace

// The lost positions are those whose nim-sum is 0; but in misere play with no large pile, those whose nim-sum is 1.

bool wins_nim(std::span<const Heap> piles, bool misere) {
  return nim_sum(piles) != (misere && std::ranges::none_of(piles, is_large) ? 1 : 0);
}

std::optional<NimMove> winning_nim_move(std::span<const Heap> piles, bool misere) {
  const Heap sum = nim_sum(piles);
  const auto large = std::ranges::count_if(piles, is_large);
  for (std::size_t pile = 0; pile < piles.size(); ++pile) {
    const bool others_small = large == (is_large(piles[pile]) ? 1 : 0);
    const Heap left = sum ^ piles[pile] ^ (misere && others_small ? 1 : 0);
    if (left < piles[pile]) return NimMove{pile, piles[pile] - left};
  }
  return std::nullopt;
}

}  // namespace ramify::nim

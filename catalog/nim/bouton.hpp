// Bouton's theorem: who wins at Nim, and how, without search.
#pragma once

#include <optional>
#include <span>

#include "heaps/game.hpp"

namespace ramify::nim {

using heaps::Heap;

struct NimMove {
  std::size_t pile;
  Heap taken;
};

/// Whether the player to move wins. In misere play, whoever takes the last one loses.
bool wins_nim(std::span<const Heap> piles, bool misere);
/// The winning move from the first pile that has one; no pile has two.
std::optional<NimMove> winning_nim_move(std::span<const Heap> piles, bool misere);

}  // namespace ramify::nim

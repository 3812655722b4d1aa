// A set of squares as a bitboard of N words.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "notation/sokoban/maze.hpp"

namespace ramify::sokoban {

template <std::size_t N>
struct Squares {
  std::array<std::uint64_t, N> words{};

  static Squares only(Square square) { return Squares{}.flipped(square); }

  bool has(Square square) const { return ((words[square / 64] >> (square % 64)) & 1) != 0; }
  void flip(Square square) { words[square / 64] ^= std::uint64_t{1} << (square % 64); }
  Squares flipped(Square square) const {
    return make([&](std::size_t i) { return words[i] ^ (i == square / 64 ? std::uint64_t{1} << (square % 64) : 0); });
  }

  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }

  /// The set must not be empty.
  Square first() const {
    std::size_t i = 0;
    while (i + 1 < N && words[i] == 0) ++i;
    return (64 * i) + static_cast<Square>(std::countr_zero(words[i]));
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < N; ++i) {
      for (std::uint64_t bits = words[i]; bits != 0; bits &= bits - 1) {
        visit((64 * i) + static_cast<Square>(std::countr_zero(bits)));
      }
    }
  }

  /// Every square moved by a step of 1 to 63 places, either way.
  [[gnu::always_inline]] Squares moved(Step step) const { return step < 64 ? *this << step : *this >> -step; }
  [[gnu::always_inline]] Squares operator<<(std::size_t by) const {
    return make([&](std::size_t i) { return (words[i] << by) | (i > 0 ? words[i - 1] >> (64 - by) : 0); });
  }
  [[gnu::always_inline]] Squares operator>>(std::size_t by) const {
    return make([&](std::size_t i) { return (words[i] >> by) | (i + 1 < N ? words[i + 1] << (64 - by) : 0); });
  }

  /// This part of `within`, and what lies to the right of it in a run: a carry crosses the run at once.
  [[gnu::always_inline]] Squares run_right(const Squares& within) const {
    return make([&](std::size_t i) { return words[i] | (within.words[i] & ~(within.words[i] + words[i])); });
  }

  [[gnu::always_inline]] Squares operator|(const Squares& other) const {
    return make([&](std::size_t i) { return words[i] | other.words[i]; });
  }
  [[gnu::always_inline]] Squares operator&(const Squares& other) const {
    return make([&](std::size_t i) { return words[i] & other.words[i]; });
  }
  [[gnu::always_inline]] Squares operator-(const Squares& other) const {
    return make([&](std::size_t i) { return words[i] & ~other.words[i]; });
  }
  friend auto operator<=>(const Squares&, const Squares&) = default;

 private:
  template <class WordAt>
  [[gnu::always_inline]] static Squares make(const WordAt& word_at) {
    Squares made;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < N; ++i) made.words[i] = word_at(i);
    return made;
  }
};

}  // namespace ramify::sokoban

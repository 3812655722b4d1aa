// A twisty puzzle as twsearch's `.tws` files state it.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/pack.hpp"
#include "rules/model/source.hpp"

namespace ramify::imports::tws {

/// Slots whose pieces only ever change places with one another.
struct Orbit {
  std::string name;
  std::size_t first = 0;  ///< Among all the puzzle's slots.
  std::size_t size = 0;
  std::size_t twists = 1;
  std::vector<std::size_t> kinds;  ///< The file's numbers for its pieces, from 0 and in order. Like pieces share one.
  std::vector<bool> is_free;       ///< For each kind: its twist does not matter, and is kept at 0.
};

/// In a position, a slot holds a kind of piece. In a move, it takes the piece of that slot of its orbit, and adds the
/// twist to it.
struct Slot {
  std::size_t piece = 0;
  std::size_t twist = 0;

  friend auto operator<=>(const Slot&, const Slot&) = default;
};
using Pattern = std::vector<Slot>;

struct Move {
  std::string name;
  std::size_t line = 0;
  Pattern pattern;
  std::size_t order = 2;
  bool is_alias = false;
  bool is_rotation = false;
};

struct Power {
  std::size_t move;
  std::size_t times;
};

struct Illegal {
  std::size_t orbit;
  std::size_t slot;
  std::size_t kind;
};

struct Puzzle {
  /// Throws `InputError`.
  explicit Puzzle(const rules::Source& file);

  Pattern identity() const;
  /// One move after another.
  Pattern product(const Pattern& first, const Pattern& second) const;
  Pattern pattern_of(Power power) const;
  /// `R`, `R2` or `R'`.
  std::string name_of(Power power) const;
  std::optional<Power> find(std::string_view word) const;
  /// Moves from the solved position, or one block of a scramble file. Throws `InputError`.
  Pattern read_position(std::string_view text) const;

  std::string name = "twisty";
  std::vector<Orbit> orbits;
  Pattern solved;
  std::vector<Move> moves;
  std::map<std::string, Power, std::less<>> powers;  ///< By name.
  std::vector<Illegal> illegal;
};

/// The words of a sequence of moves.
std::vector<std::string> move_names(std::string_view text);
/// The blocks of a scramble file, or else one scramble a line.
std::vector<notation::Level> split_scrambles(std::string_view text);

}  // namespace ramify::imports::tws

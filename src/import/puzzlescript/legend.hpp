// Between the characters of a level and the objects in its squares.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "draw/sprite.hpp"
#include "import/puzzlescript/game.hpp"

namespace ramify::imports::puzzlescript {

/// A square's objects.
using Stack = std::set<std::size_t>;

struct Level {
  std::string picture;                  ///< A rectangle, with a line end between its rows.
  std::map<std::string, Stack> glyphs;  ///< Those that it uses. Each has a background.
  std::size_t span = 0;                 ///< No side is longer. It is rounded up, so that levels can share their rules.
};

/// A mark is one of the game's glyphs if one fits. Any other has a character for each object, of which some are
/// glyphs and the rest capitals, which no glyph can be.
class Legend {
 public:
  explicit Legend(const Game& game);

  /// Throws `InputError`, with the game's line if `is_own`.
  Level read(const std::vector<Line>& rows, bool is_own) const;
  bool is_glyph(std::string_view mark) const { return glyphs_.contains(mark); }

  std::string mark_of(const Stack& stack) const;
  Stack stack_of(std::string_view mark) const;
  const std::string& letter_of(std::size_t object) const { return letters_[object]; }
  figure::Sprite sprite_of(std::string_view mark) const;

 private:
  /// Why a level cannot use the mark. Empty if it can.
  std::string fault_in(std::string_view mark) const;
  Stack with_background(Stack stack, std::size_t background) const;

  const Game& game_;
  std::size_t background_;
  std::map<std::string, Stack, std::less<>> glyphs_;
  std::map<Stack, std::string> marks_;  ///< The glyphs, on the usual background.
  std::vector<std::string> letters_;    ///< For each object.
};

}  // namespace ramify::imports::puzzlescript

// The shape and colour of a mark on a board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ramify::figure {

/// In the order of their names.
enum class Form : std::uint8_t { text, disc, ring, cross, dot, stick, line, tile, block, box, wall, target, none };

struct Look {
  std::optional<Form> form;
  std::optional<std::string> colour;  ///< As `#rrggbb`.
};

/// From words such as "disc red" or "block #3366cc". Throws `InputError` for any other word.
Look read_look(std::string_view text);

/// None if no colour has that name.
std::optional<std::string> colour_named(std::string_view name);
/// From a round of twelve that starts with the two players' colours.
std::string nth_colour(std::size_t number);
/// Mixed with black, for an outline.
std::string darker(std::string_view colour);
/// Black or white, whichever can be read on it.
std::string_view ink_on(std::string_view colour);

}  // namespace ramify::figure

// The colours that a game can name.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ramify::imports::puzzlescript {

/// Of the colour that the text starts with: a name, `#rgb` or `#rrggbb`. 0 if there is none.
std::size_t colour_length(std::string_view text);

/// As `#rrggbb`, in a palette that is given by name or number. Empty if it is transparent, or no colour.
std::string colour_code(std::string_view colour, std::string_view palette);

}  // namespace ramify::imports::puzzlescript

// Reads back the drawing of a position, with its coordinates, for any rules: it asks the rules what draws each mark.
#pragma once

#include <string_view>

#include "rules/program.hpp"

namespace ramify::notation {

/// Whether the text has numbered rows above a line of column letters.
bool is_drawing(std::string_view text);

/// Lines such as `fuel=3 mover=B` below the board give the rest. Throws `InputError` unless the text gives every
/// variable, and the position that is found is drawn just so.
detail::Key read_drawing(const rules::Program& program, std::string_view text);

}  // namespace ramify::notation

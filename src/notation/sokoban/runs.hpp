// Run lengths, which shorten both levels and solutions.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ramify::sokoban {

/// `3#2(-$)` is `###-$-$`. Throws `InputError` for a stray count or bracket, and past `most` characters.
std::string expand_runs(std::string_view text, std::size_t most);

}  // namespace ramify::sokoban

// Splits a file into positions.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "notation/notation.hpp"
#include "support/list.hpp"

namespace ramify::notation {

/// One a line.
std::vector<Level> split_list(std::string_view text, Index index = Index::set_apart);

/// The same, but rows that touch are one picture, and a line of prose just above it is its title.
std::vector<Level> split_pictures(std::string_view text, const std::function<bool(std::string_view)>& is_row,
                                  Index index = Index::set_apart);

}  // namespace ramify::notation

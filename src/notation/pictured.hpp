// The levels of any rules file whose first parameter is a picture. The rules' own symbols tell rows from text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/pack.hpp"
#include "notation/vocabulary.hpp"
#include "rules/model/board.hpp"

namespace ramify::notation {

/// These need a vocabulary with a picture.
std::vector<Level> split_levels(std::string_view text, const Vocabulary& vocabulary);
/// The picture as the rules take it: a line for each row, without title or frame.
std::string read_level(std::string_view text, const Vocabulary& vocabulary);
/// Whether the picture holds only symbols that the rules read.
bool has_own_symbols(std::string_view text, const Vocabulary& vocabulary);

/// A square that is off the board, though it has cells on both sides in its row and in its column.
std::optional<rules::Point> inner_space(const rules::Board& board);

}  // namespace ramify::notation

// Connect Four's positions as people write them: the columns played, or a picture of the board.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/program.hpp"

namespace ramify::connect4 {

struct Played {
  detail::Key position;
  std::vector<std::string> labels;  ///< The moves, as the rules name them.
};

/// The number of the first column.
rules::Int base_of(const rules::Program& program);

/// Plays `4453`, `4,4,5,3`, `ddec` or `d1 d2 e1 c1`. An `InputError` names the first move that is wrong.
/// The usual rules are played here, which is far quicker; edited ones are asked for each move.
Played play_columns(const rules::Program& program, const detail::Key& from, std::string_view text, bool is_usual);

/// The rows, top first, with a dot for an empty cell. None if the text is not a picture.
/// One row of as many characters as the board has `cells` is cut into rows of its `width`.
std::vector<std::string> picture_rows(std::string_view text, std::size_t width, std::size_t cells);
detail::Key read_picture(const rules::Program& program, std::vector<std::string> rows, bool is_usual);
std::vector<std::string> picture_of(const rules::Program& program, const detail::Key& position);

}  // namespace ramify::connect4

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

/// Plays `4453`, `4,4,5,3`, `ddec` or `d1 d2 e1 c1`. An `InputError` names the first move that is wrong.
Played play_columns(const rules::Program& program, const detail::Key& from, std::string_view text);

/// The rows of `X`, `O` and `.`, top first, without spacing. None if the text is not a picture.
std::vector<std::string> picture_rows(std::string_view text);
detail::Key read_picture(const rules::Program& program, const std::vector<std::string>& rows);
std::vector<std::string> picture_of(const rules::Program& program, const detail::Key& position);

}  // namespace ramify::connect4

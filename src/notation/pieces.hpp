// A board and pieces for any rules, from what they show and from the types of their variables.
#pragma once

#include <string>
#include <vector>

#include "draw/board.hpp"
#include "rules/program.hpp"

namespace ramify::notation {

/// Whether positions are drawn on the rules' own board. The others get a diagram: see diagram.hpp.
bool is_on_board(const rules::Model& model);
figure::Board board_of(const rules::Program& program);
std::vector<figure::Piece> pieces_of(const rules::Program& program, const detail::Key& position);

/// The colour that the text names, by a word or its initial. Or else one that follows from the text, so that it lasts.
std::string colour_for(const std::string& text, bool reads_initials);

}  // namespace ramify::notation

// A picture of rules that have no board. A list is a stack, a small number a pile, a larger one a counter, and
// variables of one `enum` are tokens that stand in the column of their value.
#pragma once

#include <vector>

#include "draw/board.hpp"
#include "rules/program.hpp"

namespace ramify::notation {

struct Diagram {
  figure::Board board;  ///< Empty if the variables are too many, or of other kinds.
  std::vector<figure::Piece> pieces;
};

Diagram diagram_of(const rules::Program& program, const detail::Key& position);

}  // namespace ramify::notation

// What a position puts on the board, mark by mark, for pictures that draw more than letters.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "draw/look.hpp"
#include "rules/model/model.hpp"

namespace ramify::rules {

struct Mark {
  std::string text;
  figure::Look look;
  CellSet cells;
  std::size_t source = 0;       ///< The `show` line that drew it, or without those the variable.
  bool is_fixed = false;        ///< It is the same in every position.
  bool is_one_of_many = false;  ///< It is one turn of a loop, or one element of an array.
};

/// In the order of drawing.
std::vector<Mark> marks_of(const Model& model, const Position& position);
/// The text after `as`. Throws `Fault` for a word that means nothing.
figure::Look look_of(std::string_view text, Place place);

}  // namespace ramify::rules

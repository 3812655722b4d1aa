// Sequences of turns, as cubers write them.
#pragma once

#include <string_view>
#include <vector>

#include "notation/cube/cube.hpp"

namespace ramify::cube {

/// Any sequence is face turns that leave the still pieces alone, followed by one rotation of the whole cube.
struct Scramble {
  std::vector<unsigned> moves;
  Cube rotation;
};

/// Throws `InputError`.
Scramble read_scramble(std::string_view text, Order order);

/// Whether the text has a mark that only a sequence would have: a prime or a 2 after a turn, or a parenthesis.
bool has_turn_marks(std::string_view text);

/// The characters, with spaces for comments. Line ends stay, so that places can still be named.
std::vector<std::string_view> uncommented(std::string_view text);

}  // namespace ramify::cube

// Reads one level in any of the usual dialects.
#pragma once

#include <string>
#include <string_view>

namespace ramify::sokoban {

/// Every character that stands for a square.
inline constexpr std::string_view square_symbols = "#@+$*.pPbB-_ \t";

/// The rows as the picture that the rules take: `-` for floor, spaces outside the walls, and no ornaments. The rules'
/// `own` symbols stay as they are. Throws `InputError` unless walls enclose one player, and if the rules are the usual
/// ones, as many boxes as targets.
std::string read_level(std::string_view rows, std::string_view own, bool is_usual);

/// Whether the rows hold a player, with walls all round.
bool encloses_player(std::string_view rows);

}  // namespace ramify::sokoban

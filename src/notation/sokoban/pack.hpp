// Finds the levels and their titles in a .xsb, .sok, .slc or .txt file.
#pragma once

#include <string_view>
#include <vector>

#include "notation/pack.hpp"

namespace ramify::sokoban {

/// A level with a fault is listed like any other, so that reading it reports the fault.
/// Its rows may also hold the rules' `own` symbols.
std::vector<notation::Level> split_pack(std::string_view text, std::string_view own);

}  // namespace ramify::sokoban

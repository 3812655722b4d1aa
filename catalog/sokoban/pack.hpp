// Finds the levels and their titles in a .xsb, .sok or .txt file.
#pragma once

#include <string_view>
#include <vector>

#include "catalog/entry.hpp"

namespace ramify::catalog::sokoban {

/// A level with a fault is listed like any other, so that reading it reports the fault.
std::vector<Level> split_pack(std::string_view text);

}  // namespace ramify::catalog::sokoban

// How a move writes each variable, which decides the checks that it needs when it ends.
#pragma once

#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

struct Writes {
  bool only_permutes = true;  ///< It only swaps the array's own elements, so they stay distinct.
  bool may_stray = false;     ///< An element may be outside its type for a while, and come back.
};

/// By variable.
std::vector<Writes> writes_of(const Model& model, const Rule& rule);

}  // namespace ramify::rules

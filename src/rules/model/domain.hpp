// The values that a domain's codes stand for.
#pragma once

#include "rules/model/model.hpp"

namespace ramify::rules {

Value value_of_code(const Board& board, const Domain& domain, Int code);

}  // namespace ramify::rules

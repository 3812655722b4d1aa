// An expression's tree, for the writers.
#pragma once

#include "draw/drawing.hpp"
#include "expr/expression.hpp"

namespace ramify::expr {

/// As many whole levels as fit in a picture.
figure::Drawing drawing_of(const Expression& expression);

}  // namespace ramify::expr

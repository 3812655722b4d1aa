// What a catalog model has beyond its rules.
#pragma once

#include "notation/notation.hpp"
#include "notation/pack.hpp"
#include "plan/solver.hpp"

namespace ramify::catalog {

using notation::Level;
using notation::PositionText;
using notation::split_list;
using notation::split_pictures;

class Entry : public notation::Notation, public Solver {};

}  // namespace ramify::catalog

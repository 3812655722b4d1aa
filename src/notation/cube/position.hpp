// The way from a position of the rules of `cube` or `pocket` to a `Cube`, and back.
#pragma once

#include "notation/cube/cube.hpp"
#include "rules/program.hpp"

namespace ramify::cube {

/// Throws `InputError` if edited rules have made pieces that no cube has.
Cube cube_of(const rules::Program& program, const detail::Key& position, Order order);
detail::Key key_of(const rules::Program& program, const Cube& cube, Order order);

}  // namespace ramify::cube

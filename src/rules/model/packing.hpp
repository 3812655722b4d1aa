// Between positions and keys.
#pragma once

#include <cstdint>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// Gives every variable, and the mover, its place in a key. Throws `Fault` past the limit.
void lay_out(Model& model);

/// Throws `Fault` if an element is outside its type, or a `distinct` array has a clash.
void check_types(const Model& model, const Variable& variable, const Position& position);
/// The position must be within its types.
void pack(const Model& model, const Position& position, std::uint64_t* key);
Position unpack(const Model& model, const std::uint64_t* key);

}  // namespace ramify::rules

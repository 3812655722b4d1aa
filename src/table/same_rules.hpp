// Tells whether two models differ only in where play starts, so that a table still applies.
#pragma once

#include "rules/model/model.hpp"

namespace ramify::table {

/// The models may differ in their starts, the ranges of their numbers, labels and hints.
bool has_same_rules(const rules::Model& a, const rules::Model& b);

}  // namespace ramify::table

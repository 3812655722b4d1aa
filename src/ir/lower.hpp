// From a checked model to the IR.
#pragma once

#include <optional>
#include <vector>

#include "ground/families.hpp"
#include "ir/builder.hpp"
#include "ir/layout.hpp"

namespace ramify::ir {

struct LoweringOptions {
  Binding binding = Binding::data;
  bool hints = true;
  /// Lets an array's elements leave their type in mid-move, which few rules need and all would pay for.
  bool unpacks_arrays = false;
};

/// None if the rules are too large.
std::optional<Module> lower(const rules::Model& model, const Layout& layout, const LoweringOptions& options);

/// No ending of the game scores more, either way, by the ranges of its values. None if the rules are too large.
std::optional<Int> largest_score(const rules::Model& model);

/// A module with `unordered_moves` alone, and no data.
Module lower(const rules::Model& model, const std::vector<rules::Family>& families);

}  // namespace ramify::ir

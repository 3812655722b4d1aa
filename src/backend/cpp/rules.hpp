// Prints a module as a C++ struct that satisfies `Puzzle` or `Game`.
#pragma once

#include <string>

#include "ir/module.hpp"
#include "rules/analyse/symmetry.hpp"

namespace ramify::backend::cpp {

/// Freestanding source that defines `struct Rules`, which is made from a `runtime::LevelData`. Its `State` is the key.
/// `families`, which may be null, is a module whose `unordered_moves` are to be used.
std::string print_rules(const rules::Model& model, const ir::Module& module, const rules::Symmetry& symmetry,
                        const ir::Module* families = nullptr);

}  // namespace ramify::backend::cpp

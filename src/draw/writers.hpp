// A drawing in each format. None of them uses the call stack for depth.
#pragma once

#include <string>

#include "draw/drawing.hpp"
#include "draw/layout.hpp"

namespace ramify::figure {

struct Svg {
  std::string text;
  Size size;
};

std::string write_text(const Drawing& drawing, bool colour);
Svg write_svg(const Drawing& drawing);
std::string write_dot(const Drawing& drawing);
/// A LaTeX document with a `forest` environment. Throws `InputError` if the tree is too large for TeX.
std::string write_forest(const Drawing& drawing);
/// Gambit's extensive form. Throws `InputError` unless the drawing is a game's tree with a payoff at every leaf.
std::string write_efg(const Drawing& drawing);
std::string write_json(const Drawing& drawing);

/// `"name":value` for each, with commas between them.
std::string json_members(const Fields& fields);

}  // namespace ramify::figure

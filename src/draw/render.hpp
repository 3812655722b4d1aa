// A drawing as the bytes of a file, through another program where the format needs one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "draw/drawing.hpp"

namespace ramify::figure {

enum class Format : std::uint8_t { text, svg, dot, tex, efg, json, html, png, pdf };

/// In the order of `Format`.
std::vector<std::string> format_names();
/// By a format's name or usual extension, without the dot.
std::optional<Format> format_named(std::string_view name);

/// Throws `InputError` if the format cannot hold the drawing, and `MachineError` if its converter is missing or fails.
std::string render(const Drawing& drawing, Format format);

}  // namespace ramify::figure

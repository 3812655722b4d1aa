// A drawing as the bytes of a file, through another program where the format needs one.
#pragma once

#include <cstdint>
#include <optional>
#include <ramify/model/meter.hpp>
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
/// The same, or else an `InputError`.
Format format_of(std::string_view name);
std::string name_of(Format format);

/// Throws `InputError` if the format cannot hold the drawing, and `MachineError` if its converter is missing or fails.
/// A spent budget ends the converter too.
std::string render(const Drawing& drawing, Format format, detail::Meter& meter);

}  // namespace ramify::figure

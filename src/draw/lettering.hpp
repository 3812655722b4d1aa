// Measuring and wrapping text, and keeping it text in each format.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::figure {

/// In ems of a sans-serif font. A guess that errs on the wide side, since the reader's font is not known.
double text_width(std::string_view text);

/// Broken at spaces into the fewest lines of about `columns`, as even as they can be.
std::vector<std::string> wrap(std::string_view text, std::size_t columns);
/// Ends in "..." if it took more than `columns`.
std::string shortened(std::string_view text, std::size_t columns);

/// On one line, with control characters, which could drive a terminal or spoil a file, made visible.
std::string printable(std::string_view text);
std::string xml_text(std::string_view text);
std::string tex_text(std::string_view text);
/// In quotes. It is also safe inside a page's script element.
std::string json_string(std::string_view text);

}  // namespace ramify::figure

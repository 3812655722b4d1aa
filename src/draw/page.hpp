// A page in one file, which loads nothing.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace ramify::figure {

/// `parts` are the styles and the script modules to build in, by their paths under src/. A module follows those that
/// it imports.
std::string html_page(std::string_view title, std::string_view body, std::initializer_list<std::string_view> parts);

}  // namespace ramify::figure

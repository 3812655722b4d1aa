// A spreadsheet whose header, perhaps below a title, names its columns, one of which holds the positions.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/pack.hpp"

namespace ramify::notation {

/// The column is named by a usual word, such as `position`, or by the first of the rules' `parameters`.
/// None if the text is no such table.
std::optional<std::vector<Level>> split_columns(std::string_view text, const std::vector<std::string>& parameters);

}  // namespace ramify::notation

// Values from text as the user typed it. These throw `Fault`, without a place.
#pragma once

#include <string_view>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// Of any type that holds no string.
Value read_value(const Model& model, std::string_view text, Type type);

/// The list of a variable's elements, from its value as `variable_text` prints it. A plain array's may be of any
/// length.
Value read_elements(const Model& model, const Variable& variable, std::string_view text);

/// The texts of the items of a list of this type.
std::vector<std::string_view> list_items(std::string_view text, Type type);

}  // namespace ramify::rules

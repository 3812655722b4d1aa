// The colours that all pictures share. Blue and orange stay apart for colour-blind readers.
#pragma once

#include <array>
#include <string_view>

#include "draw/drawing.hpp"

namespace ramify::figure {

inline constexpr std::string_view ink = "#1c2430";
inline constexpr std::string_view soft_ink = "#4d5868";
inline constexpr std::string_view faint_ink = "#858e9b";
inline constexpr std::string_view grid_ink = "#a9b1bc";
inline constexpr std::string_view last_move_fill = "#ffe680";
inline constexpr std::string_view last_move_ink = "#c79100";
inline constexpr std::string_view cut_ink = "#b34700";

inline std::string_view fill_of(Tint tint) {
  constexpr std::array<std::string_view, 4> fills{"#ffffff", "#b9d7f5", "#ffdfae", "#e9ebee"};
  return fills.at(static_cast<std::size_t>(tint));
}

inline std::string_view ink_of(const Node& node) { return node.faint ? faint_ink : ink; }

}  // namespace ramify::figure

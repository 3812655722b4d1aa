// Finds the move that a player means by what they typed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::cli {

/// Whether moves are offered by number, which they are unless a label could be mistaken for one.
bool are_numbered(const std::vector<std::string>& labels);

/// The places of the labels that the text may mean, by the first rule that finds any: the label itself; the label
/// in any case and spacing; its number in the list; some of its words, in order, as `2 1` is `take 2 from pile 1`;
/// the same with other names for directions, as `e` and `right` are `east`.
std::vector<std::size_t> moves_meant(std::string_view typed, const std::vector<std::string>& labels);

}  // namespace ramify::cli

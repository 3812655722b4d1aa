#include "cli/typed_move.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view word : split(text, " \t,()")) words.push_back(lower_case(word));
  return words;
}

/// The point of the compass that a word may name. Empty if none.
std::string_view direction_of(std::string_view word) {
  constexpr std::array<std::string_view, 8> names{"north n up u", "east e right r", "south s down d", "west w left l",
                                                  "northeast ne", "southeast se",   "southwest sw",   "northwest nw"};
  const auto* const found =
      std::ranges::find_if(names, [&](std::string_view all) { return std::ranges::count(split(all), word) > 0; });
  return found == names.end() ? "" : *found;
}

/// A label's single letter may be a piece, so it is no other letter's direction.
bool is_same_way(const std::string& typed, const std::string& word) {
  return typed == word ||
         (typed.size() + word.size() > 2 && !direction_of(word).empty() && direction_of(typed) == direction_of(word));
}

template <class Same>
bool is_abridged(const std::vector<std::string>& some, const std::vector<std::string>& all, const Same& same) {
  auto next = some.begin();
  for (const std::string& word : all) {
    if (next != some.end() && same(*next, word)) ++next;
  }
  return !some.empty() && next == some.end();
}

}  // namespace

bool are_numbered(const std::vector<std::string>& labels) {
  return std::ranges::none_of(labels, [](const std::string& label) { return parse_integer(label).has_value(); });
}

std::vector<std::size_t> moves_meant(std::string_view typed, const std::vector<std::string>& labels) {
  std::vector<std::size_t> found;
  const auto finds = [&](const auto& fits) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (fits(labels[i])) found.push_back(i);
    }
    return !found.empty();
  };
  const std::vector<std::string> words = words_of(typed);
  if (finds([&](const std::string& label) { return label == typed; })) return found;
  if (finds([&](const std::string& label) { return words_of(label) == words; })) return found;
  const auto number = parse_integer(typed.starts_with('#') ? typed.substr(1) : typed);
  if (number && (typed.starts_with('#') || are_numbered(labels))) {
    if (*number >= 1 && std::cmp_less_equal(*number, labels.size()))
      found.push_back(static_cast<std::size_t>(*number - 1));
    return found;
  }
  if (finds([&](const std::string& label) { return is_abridged(words, words_of(label), std::equal_to()); }))
    return found;
  finds([&](const std::string& label) { return is_abridged(words, words_of(label), is_same_way); });
  return found;
}

}  // namespace ramify::cli

#include "cli/typed_move.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string_view word : split(text, " \t,()")) words.push_back(lower_case(word));
  return words;
}

bool is_abridged(const std::vector<std::string>& some, const std::vector<std::string>& all) {
  auto next = some.begin();
  for (const std::string& word : all) {
    if (next != some.end() && *next == word) ++next;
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
  finds([&](const std::string& label) { return is_abridged(words, words_of(label)); });
  return found;
}

}  // namespace ramify::cli

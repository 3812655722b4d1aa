#include "draw/look.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "draw/style.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

constexpr std::array<std::string_view, 13> form_names{"text", "disc",  "ring", "cross", "dot",    "stick", "line",
                                                      "tile", "block", "box",  "wall",  "target", "none"};

using NamedColour = std::pair<std::string_view, std::string_view>;
constexpr std::size_t colours_in_round = 12;
constexpr std::array<NamedColour, 15> colours{{{"blue", "#3678c8"},
                                               {"orange", "#f2a23a"},
                                               {"green", "#4caa6a"},
                                               {"purple", "#8d66c4"},
                                               {"yellow", "#f3d54e"},
                                               {"teal", "#45b8bd"},
                                               {"pink", "#ec9cc0"},
                                               {"brown", "#96683f"},
                                               {"lime", "#b3d15f"},
                                               {"navy", "#2f4577"},
                                               {"tan", "#e3c79c"},
                                               {"grey", "#9aa3af"},
                                               {"red", "#d6402f"},
                                               {"black", "#262c36"},
                                               {"white", "#ffffff"}}};

bool is_hex_colour(std::string_view word) {
  return word.size() == 7 && word[0] == '#' && word.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos;
}

std::array<int, 3> channels_of(std::string_view colour) {
  const int all = std::stoi(std::string(colour.substr(1)), nullptr, 16);
  return {all >> 16, (all >> 8) & 255, all & 255};
}

[[noreturn]] void refuse_word(std::string_view word) {
  const std::vector<std::string> forms(form_names.begin(), form_names.end());
  std::vector<std::string> names(colours.size());
  std::ranges::transform(colours, names.begin(), [](const NamedColour& colour) { return std::string(colour.first); });
  throw InputError(fmt::format("{} is no shape ({}) and no colour ({}, or #rrggbb)", quote(word), join(forms, ", "),
                               join(names, ", ")));
}

}  // namespace

Look read_look(std::string_view text) {
  Look look;
  const std::string lower = lower_case(text);
  for (const std::string_view word : split(lower, " ,")) {
    if (const auto form = std::ranges::find(form_names, word); form != form_names.end()) {
      look.form = static_cast<Form>(form - form_names.begin());
      continue;
    }
    look.colour = is_hex_colour(word) ? std::string(word) : colour_named(word);
    if (!look.colour) refuse_word(word);
  }
  return look;
}

std::optional<std::string> colour_named(std::string_view name) {
  const auto found = std::ranges::find(colours, name == "gray" ? "grey" : name, &NamedColour::first);
  return found == colours.end() ? std::nullopt : std::optional(std::string(found->second));
}

std::string nth_colour(std::size_t number) { return std::string(colours.at(number % colours_in_round).second); }

std::string darker(std::string_view colour) {
  const auto [red, green, blue] = channels_of(colour);
  return fmt::format("#{:02x}{:02x}{:02x}", red * 3 / 5, green * 3 / 5, blue * 3 / 5);
}

std::string_view ink_on(std::string_view colour) {
  const auto [red, green, blue] = channels_of(colour);
  return (299 * red) + (587 * green) + (114 * blue) > 130'000 ? ink : "#ffffff";
}

}  // namespace ramify::figure

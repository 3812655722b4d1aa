// Water jugs: `3,5` gives the capacities, and a position is written as the jugs' levels.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/amounts.hpp"
#include "notation/models.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

void check_levels(const std::vector<rules::Int>& levels, const std::vector<rules::Int>& capacity,
                  std::string_view what) {
  if (levels.size() != capacity.size()) {
    throw InputError(
        fmt::format("the {} has {} for {}", what, counted(levels.size(), "amount"), counted(capacity.size(), "jug")));
  }
  for (std::size_t j = 0; j < levels.size(); ++j) {
    if (levels[j] > capacity[j])
      throw InputError(fmt::format("jug {} holds {}, so its {} cannot be {}", j + 1, capacity[j], what, levels[j]));
  }
}

/// A position as it is written, in round brackets, is the levels if it cannot be the capacities.
bool gives_levels(std::string_view position, const rules::Settings& settings) {
  if (!trim(position).starts_with('(')) return false;
  return settings.contains("capacity") || std::ranges::count(read_amounts(position, "jug", 0), 0) > 0;
}

class Jugs final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    if (position && gives_levels(*position, settings)) settings["filling"] = *std::exchange(position, std::nullopt);
    set_amounts("capacity", position, settings, "jug", 1);
    if (settings.contains("target") && list_words(settings["target"]).size() > 1 &&
        setting_of(*file().defaults, "targets")) {
      settings["targets"] = settings.extract("target").mapped();
    }
    for (const auto& [name, what] : {std::pair("filling", "filling"), std::pair("targets", "target")}) {
      if (!settings.contains(name) || settings[name] == "[]") continue;
      set_amounts(name, std::nullopt, settings, what, 0);
      check_levels(read_amounts(settings[name], what, 0), read_amounts(setting(settings, "capacity"), "jug", 1), what);
    }
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "level"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {write(program, position)};
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    constexpr std::array<std::string_view, 3> holders{"in any jug", "in the first jug", "in all the jugs together"};
    const bool is_each = setting_of(program, "targets").value_or("[]") != "[]";
    return {fmt::format("The jugs hold {}, {}.", write_amounts(program.constant("capacity")),
                        program.constant("tap").truth() ? "with a tap and a drain" : "with no tap and no drain"),
            is_each ? fmt::format("Goal: {}.", write_amounts(program.constant("targets")))
                    : fmt::format("Goal: {} {}.", program.constant("target").number(),
                                  holders.at(static_cast<std::size_t>(program.constant("holder").number())))};
  }
};

}  // namespace

Shared jugs_notation(RulesFile file) { return std::make_shared<Jugs>(std::move(file)); }

}  // namespace ramify::notation

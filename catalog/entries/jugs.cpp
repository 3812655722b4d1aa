// Water jugs: `3,5` gives the capacities, and a position is written as the jugs' levels.
#include <fmt/core.h>

#include <array>

#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

class Jugs final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    set_amounts("capacity", position, settings, "jug", 1);
    set_amounts("filling", std::nullopt, settings, "filling", 0);
    if (!settings.contains("filling")) return;
    const auto capacity = read_amounts(settings.contains("capacity") ? settings["capacity"] : "3,5", "jug", 1);
    const auto filling = read_amounts(settings["filling"], "filling", 0);
    if (filling.size() != capacity.size()) {
      throw InputError(
          fmt::format("the filling has {} for {}", counted(filling.size(), "amount"), counted(capacity.size(), "jug")));
    }
    for (std::size_t j = 0; j < filling.size(); ++j) {
      if (filling[j] > capacity[j])
        throw InputError(fmt::format("jug {} holds {}, so its filling cannot be {}", j + 1, capacity[j], filling[j]));
    }
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "level"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {write(program, position)};
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    constexpr std::array<std::string_view, 3> holders{"in any jug", "in the first jug", "in all the jugs together"};
    return {fmt::format("The jugs hold {}, {}.", write_amounts(program.constant("capacity")),
                        program.constant("tap").truth() ? "with a tap and a drain" : "with no tap and no drain"),
            fmt::format("Goal: {} {}.", program.constant("target").number(),
                        holders.at(static_cast<std::size_t>(program.constant("holder").number())))};
  }
};

}  // namespace

std::shared_ptr<const Entry> jugs_entry() { return std::make_shared<Jugs>(); }

}  // namespace ramify::catalog

// Toothpicks: a position is the size of the pile.
#include <fmt/core.h>

#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

class Toothpicks final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    set_amounts("size", position, settings, "pile", 0);
    if (settings.contains("size") && settings["size"].find(',') != std::string::npos) {
      throw InputError(fmt::format("toothpicks has one pile, not {}; nim has several", settings["size"]));
    }
    if (settings.contains("most") && parse_integer(trim(settings["most"])).value_or(1) < 1) {
      throw InputError("most must be 1 or more: a move takes at least one toothpick");
    }
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return std::to_string(program.get(position, "pile").number());
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {write(program, position) + " left"};
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {fmt::format("A move takes 1 to {}. {}", program.constant("most").number(), last_one_rule(program))};
  }
};

}  // namespace

std::shared_ptr<const Entry> toothpicks_entry() { return std::make_shared<Toothpicks>(); }

}  // namespace ramify::catalog

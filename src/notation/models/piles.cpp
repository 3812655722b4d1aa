// Games of piles. A position of Nim is its piles in any order, and one of toothpicks is the size of its only pile.
#include <fmt/format.h>

#include <algorithm>

#include "notation/amounts.hpp"
#include "notation/models.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

std::string last_one_rule(const rules::Program& program) {
  return program.constant("misere").truth() ? "Whoever takes the last one loses (misère play)."
                                            : "Whoever takes the last one wins (normal play).";
}

/// Sorted, and without the empty piles.
std::vector<rules::Int> piles_in(std::string_view text) {
  std::vector<rules::Int> piles = read_amounts(text == "()" ? "0" : text, "pile", 0);
  std::erase(piles, 0);
  std::ranges::sort(piles);
  return piles;
}

class Nim final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    set_amounts("piles", position, settings, "pile", 0);
    if (settings.contains("most") && parse_integer(trim(settings["most"])).value_or(0) < 0)
      throw InputError("most must be 1 or more, or 0 for no limit");
  }

  bool is_written(const rules::Program& program, const Key& position, std::string_view text) const override {
    return piles_in(write(program, position)) == piles_in(text);
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "pile"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {write(program, position)};
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    const std::string most = setting_of(program, "most").value_or("0");
    return {fmt::format("A move takes {} from one pile. {}", most == "0" ? "any number" : "1 to " + most,
                        last_one_rule(program))};
  }
};

class Toothpicks final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    if (position && trim(*position).ends_with(" left")) position = position->substr(0, position->rfind(" left"));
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

  std::vector<std::string> describe(const rules::Program& program) const override {
    return {fmt::format("A move takes 1 to {}. {}", program.constant("most").number(), last_one_rule(program))};
  }
};

}  // namespace

Shared nim_notation(RulesFile file) { return std::make_shared<Nim>(std::move(file)); }
Shared toothpicks_notation(RulesFile file) { return std::make_shared<Toothpicks>(std::move(file)); }

}  // namespace ramify::notation

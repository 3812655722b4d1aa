// River crossings: the things that a farmer rows across and who eats whom, or the numbers of two kinds of people.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/amounts.hpp"
#include "notation/models.hpp"
#include "rules/check/settings.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using Names = std::vector<std::string>;

std::vector<std::string_view> items_in(std::string_view text, std::size_t depth, std::string_view parameter) {
  try {
    return rules::list_items(text, {rules::Kind::string, depth});
  } catch (const rules::Fault& fault) {
    throw InputError(fmt::format("in the value for {}: {}", parameter, fault.what()));
  }
}

Names names_in(std::string_view text, std::string_view parameter) {
  Names names;
  for (const std::string_view item : items_in(text, 1, parameter)) {
    const bool quoted = item.size() > 1 && is_one_of(item[0], "\"'") && item.back() == item[0];
    names.emplace_back(quoted ? item.substr(1, item.size() - 2) : item);
  }
  return names;
}

std::string as_list(const Names& names) { return names.empty() ? "[]" : "[\"" + join(names, "\",\"") + "\"]"; }

/// The pairs, with their names spelled as the cargo's are.
std::vector<Names> pairs_in(std::string_view eats, const Names& cargo, bool is_given) {
  std::vector<Names> pairs;
  for (const std::string_view item : items_in(eats, 2, "eats")) {
    Names& pair = pairs.emplace_back(names_in(item, "eats"));
    if (pair.size() == 3 && (pair[1] == "eats" || pair[1] == ">")) pair.erase(pair.begin() + 1);
    if (pair.size() != 2) {
      throw InputError(fmt::format("in eats, {} has {}, but must be a pair; write / between the pairs", quote(item),
                                   counted(pair.size(), "name")));
    }
    for (std::string& name : pair) {
      auto found = std::ranges::find(cargo, name);
      if (found == cargo.end()) found = std::ranges::find(cargo, lower_case(name), lower_case);
      if (found == cargo.end() && is_given)
        throw InputError(fmt::format("eats names {}, which is not cargo{}", quote(name), did_you_mean(name, cargo)));
      if (found == cargo.end())
        throw InputError("say who eats whom in this cargo, as in --set \"eats=fox goose / goose beans\"");
      name = *found;
    }
  }
  return pairs;
}

class River final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    give_position("cargo", is_drawn(position) ? std::nullopt : position, settings);
    if (!settings.contains("cargo") && !settings.contains("eats")) return;
    const std::string eats = setting(settings, "eats");
    Names cargo = names_in(setting(settings, "cargo"), "cargo");
    const auto rower = std::ranges::find_if(cargo, [&](const std::string& name) {
      constexpr std::array<std::string_view, 6> rowers{"farmer", "man", "boatman", "ferryman", "shepherd", "peasant"};
      return std::ranges::count(rowers, lower_case(name)) > 0 && std::ranges::count(list_words(eats, "/"), name) == 0;
    });
    if (rower != cargo.end()) {
      note(quote(*rower) + " is taken as the one who rows, and not as cargo");
      cargo.erase(rower);
    }
    Names pairs;
    for (const Names& pair : pairs_in(eats, cargo, settings.contains("eats"))) pairs.push_back(as_list(pair));
    settings["cargo"] = as_list(cargo);
    settings["eats"] = '[' + join(pairs, ",") + ']';
  }

  /// The two banks as the rules draw them: `[wolf,cabbage] ~ [farmer,goat]`.
  Key read_start(const rules::Program& program, PositionText position) const override {
    if (!position || !is_drawn(position)) return program.start();
    const Names far = names_in(position->substr(position->find('~') + 1), "the far bank");
    const auto side = [&](const std::string& name) { return rules::Int{std::ranges::count(far, name) > 0 ? 1 : 0}; };
    std::vector<rules::Value> banks;
    const rules::Value& cargo = program.constant("cargo");
    banks.reserve(static_cast<std::size_t>(cargo.size()));
    for (rules::Int at = 0; at < cargo.size(); ++at) banks.emplace_back(side(program.text(cargo[at])));
    Key key = program.with(program.with(program.start(), "bank", banks), "farmer", side("farmer"));
    const std::string drawn = join(draw(program, key, false), "");
    if (!std::ranges::is_permutation(list_words(drawn), list_words(*position)))
      throw InputError(fmt::format("the banks must hold the farmer and the cargo, as in {}", drawn));
    return key;
  }

 private:
  bool is_drawn(PositionText position) const {
    return file().is_usual && position && position->find('~') != std::string_view::npos;
  }
};

class Missionaries final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    give_position("people", position, settings);
    if (!settings.contains("people")) return;
    std::vector<rules::Int> people = read_amounts(settings["people"], "count", 0);
    const auto kinds = static_cast<std::size_t>(file().defaults->constant("people").size());
    if (people.size() == 1) people = std::vector(kinds, people[0]);
    if (people.size() != kinds)
      throw InputError(fmt::format("the position has {}, but must have {}", counted(people.size(), "count"), kinds));
    settings["people"] = write_amounts(value_of(people));
  }

  std::vector<std::string> describe(const rules::Program& /*program*/) const override {
    return {"Goal: nobody on the near bank. The move 1M 1C rows one missionary and one cannibal across."};
  }
};

}  // namespace

Shared river_notation(RulesFile file) { return std::make_shared<River>(std::move(file)); }
Shared missionaries_notation(RulesFile file) { return std::make_shared<Missionaries>(std::move(file)); }

}  // namespace ramify::notation

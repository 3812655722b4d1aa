// What a rule's cell tests, and what it leaves there.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "import/puzzlescript/written_rule.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

/// None for a modifier that says nothing certain about movement.
std::optional<Movement> movement_of(std::string_view modifier) {
  constexpr std::array<std::string_view, 6> words{"stationary", "up", "down", "left", "right", "action"};
  const auto word = std::ranges::find(words, modifier);
  return word == words.end() ? std::nullopt : std::optional(static_cast<Movement>(word - words.begin()));
}

class CellCompiler {
 public:
  CellCompiler(const Game& game, const WrittenRule& rule) : game_(game), rule_(rule) {}

  /// False if no cell could pass.
  bool test(const Items& items) {
    for (const Item& item : items) {
      const Name& name = game_.named(item.name, rule_.line);
      const std::size_t layer = game_.objects[name.objects[0]].layer;
      Values values;
      for (const std::size_t id : name.objects) values.set(game_.objects[id].value);
      named_.insert(layer);
      allow(object_slot(layer), item.modifier == "no" ? ~values : values);
      if (item.modifier == "no") continue;
      if (!matched_
               .emplace(layer, Matched{name.kind != Name::Kind::property, movement_of(item.modifier).value_or(still)})
               .second)
        return false;
      if (const auto movement = movement_of(item.modifier)) allow(movement_slot(layer), just(*movement));
    }
    return std::ranges::none_of(tests_, [](const auto& test) { return test.second.none(); });
  }

  void replace(const Items& items) {
    std::map<std::size_t, bool> kept;  // For each layer that the right side fills: whether it names one object.
    for (const Item& item : items) {
      const Name& name = game_.named(item.name, rule_.line);
      const Object& first = game_.objects[name.objects[0]];
      if (item.modifier == "random") {
        for (const std::size_t id : name.objects) spawn_at_random(game_.objects[id]);
      } else if (item.modifier == "no") {
        write(object_slot(first.layer)).from.set(first.value);
      } else {
        const bool is_object = name.kind != Name::Kind::property;
        if (!kept.emplace(first.layer, is_object).second)
          game_.fail(rule_.line,
                     fmt::format("this puts {} in a cell with another object of its layer", quote(item.name)));
        put(first, is_object, item.modifier);
      }
    }
    for (const auto& [layer, matched] : matched_) {
      if (matched.movement != still) write(movement_slot(layer)).from.set(matched.movement);
      if (!kept.contains(layer)) write(object_slot(layer)).from.set();
      if (!kept.contains(layer) || (matched.is_object && !kept.at(layer))) steer(layer, write(movement_slot(layer)).to);
    }
  }

  Cell finish() && {
    for (const auto& [slot, allowed] : tests_) cell_.tests.push_back({slot, allowed});
    for (const auto& [slot, write] : writes_) cell_.writes.push_back(write);
    if (rule_.is_rigid) cell_.rigid_layers.assign(steered_.begin(), steered_.end());
    return std::move(cell_);
  }

 private:
  struct Matched {
    bool is_object;
    Movement movement;
  };

  void allow(Slot slot, const Values& values) { tests_.try_emplace(slot, values).first->second &= values; }
  Write& write(Slot slot) { return writes_.try_emplace(slot, Write{slot, {}}).first->second; }

  void steer(std::size_t layer, std::size_t movement) {
    write(movement_slot(layer)) = {movement_slot(layer), ~Values(), movement};
    steered_.insert(layer);
  }

  /// An object inherits its layer's movement only if the left side names something in that layer, if only with `no`.
  void put(const Object& object, bool is_object, std::string_view modifier) {
    if (is_object) write(object_slot(object.layer)) = {object_slot(object.layer), ~Values(), object.value};
    const bool is_new = is_object && !named_.contains(object.layer) && !rule_.is_late;
    if (!modifier.empty() || is_new) steer(object.layer, movement_of(modifier).value_or(still));
    if (modifier != "randomdir") return;
    for (const Movement way : {up, down, left, right})
      cell_.writes.push_back({movement_slot(object.layer), ~Values(), way, true});
  }

  void spawn_at_random(const Object& object) {
    cell_.writes.push_back({object_slot(object.layer), ~Values(), object.value, true});
  }

  const Game& game_;
  const WrittenRule& rule_;
  std::set<std::size_t> named_;
  std::map<std::size_t, Matched> matched_;
  std::set<std::size_t> steered_;
  std::map<Slot, Values> tests_;
  std::map<Slot, Write> writes_;
  Cell cell_;
};

}  // namespace

std::optional<Rule> compile_rule(const Game& game, const WrittenRule& rule) {
  Rule compiled{rule.line, rule.directions[0], {}, rule.commands};
  std::vector<CellCompiler> cells;
  const auto is_gap = [](const Items& items) { return !items.empty() && items[0].name == ellipsis; };
  for (const auto& row : rule.before) {
    for (const Items& items : row) {
      if (!is_gap(items) && !cells.emplace_back(game, rule).test(items)) return std::nullopt;
    }
  }
  auto cell = cells.begin();
  for (std::size_t row = 0; row < rule.before.size(); ++row) {
    Row& made = compiled.rows.emplace_back();
    for (std::size_t at = 0; at < rule.before[row].size(); ++at) {
      if (is_gap(rule.before[row][at])) continue;
      if (!rule.after.empty()) cell->replace(rule.after[row][at]);
      made.push_back(std::move(*cell++).finish());
      made.back().after_ellipsis = at > 0 && is_gap(rule.before[row][at - 1]);
    }
  }
  return compiled;
}

}  // namespace ramify::imports::puzzlescript

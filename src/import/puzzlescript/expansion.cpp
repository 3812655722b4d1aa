// One written rule becomes many: for each direction, each movement that a word such as `moving` may stand for, and each
// member of a property that the right side needs to know.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "import/puzzlescript/written_rule.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

using Kind = Name::Kind;
using Words = std::vector<std::string_view>;

/// `parallel` and `perpendicular` get words of their own, since each binds apart from `horizontal` and `vertical`.
const Words* meanings_of(std::string_view modifier) {
  static const std::map<std::string_view, Words> meanings{{"horizontal", {"left", "right"}},
                                                          {"vertical", {"up", "down"}},
                                                          {"parallel horizontal", {"left", "right"}},
                                                          {"parallel vertical", {"up", "down"}},
                                                          {"perpendicular horizontal", {"left", "right"}},
                                                          {"perpendicular vertical", {"up", "down"}},
                                                          {"orthogonal", {"up", "down", "left", "right"}},
                                                          {"moving", {"up", "down", "left", "right", "action"}}};
  const auto found = meanings.find(modifier);
  return found == meanings.end() ? nullptr : &found->second;
}

/// The word itself, unless it is relative.
std::string_view absolute(std::string_view modifier, Movement forward) {
  constexpr std::array<std::array<std::string_view, 5>, 6> table{
      {{">", "up", "down", "left", "right"},
       {"<", "down", "up", "right", "left"},
       {"^", "left", "right", "down", "up"},
       {"v", "right", "left", "up", "down"},
       {"parallel", "parallel vertical", "parallel vertical", "parallel horizontal", "parallel horizontal"},
       {"perpendicular", "perpendicular horizontal", "perpendicular horizontal", "perpendicular vertical",
        "perpendicular vertical"}}};
  const auto row = std::ranges::find(table, modifier, [](const auto& words) { return words[0]; });
  return row == table.end() ? modifier : row->at(forward);
}

void for_each_cell(Side& side, const std::function<void(Items&)>& visit) {
  for (auto& row : side) std::ranges::for_each(row, visit);
}

bool has_item(const Side& side, const std::function<bool(const Item&)>& is_wanted) {
  return std::ranges::any_of(side, [&](const auto& row) {
    return std::ranges::any_of(row, [&](const Items& cell) { return std::ranges::any_of(cell, is_wanted); });
  });
}

/// An item of the left side, and what it stands for in one of the rules that are made.
struct Choice {
  std::size_t row;
  std::size_t cell;
  Item item;
  Words options;
  std::string_view taken;
};

class Expander {
 public:
  Expander(const Game& game, std::size_t& room) : game_(game), room_(room) {}

  std::vector<Rule> expand(WrittenRule written) {
    drop_needless_nos(written);
    const bool is_long = std::ranges::any_of(written.before, [](const auto& row) { return row.size() > 1; });
    const auto is_relative = [](const Item& item) { return absolute(item.modifier, up) != item.modifier; };
    if (!is_long && !has_item(written.before, is_relative) && !has_item(written.after, is_relative))
      written.directions.resize(1);
    for (const Movement direction : written.directions) choose_movements(facing(written, direction));
    // Of equal rules, the last one stays.
    std::set<std::tuple<Movement, Side, Side>> seen;
    std::vector<Rule> rules;
    for (const WrittenRule& rule : made_ | std::views::reverse) {
      if (!seen.emplace(is_long ? rule.directions[0] : still, rule.before, rule.after).second) continue;
      if (std::optional<Rule> compiled = compile_rule(game_, rule)) rules.push_back(std::move(*compiled));
    }
    std::ranges::reverse(rules);
    return rules;
  }

 private:
  const Name& meaning(const Item& item) const {
    static const Name nothing{Kind::synonym, {}};
    return item.name == ellipsis ? nothing : game_.names.find(item.name)->second;
  }

  bool spans_layers(const Name& name) const {
    return std::ranges::any_of(
        name.objects, [&](std::size_t id) { return game_.objects[id].layer != game_.objects[name.objects[0]].layer; });
  }

  /// Whether the cell's other items rule out all that this one names.
  bool is_implied(const Item& no, const Items& cell) const {
    std::set<std::size_t> layers;
    for (const Item& item : cell) {
      const Name& name = meaning(item);
      if (item.modifier == "no" || name.kind == Kind::synonym || (name.kind == Kind::property && spans_layers(name)))
        continue;
      for (const std::size_t id : name.objects) {
        if (std::ranges::count(meaning(no).objects, id) > 0) return false;
        layers.insert(game_.objects[id].layer);
      }
    }
    return std::ranges::all_of(meaning(no).objects,
                               [&](std::size_t id) { return layers.contains(game_.objects[id].layer); });
  }

  /// It shows where two patterns meet in one cell, and in which rules count as equal. On the right, the engine passes
  /// over the item after one that it drops.
  void drop_needless_nos(WrittenRule& rule) const {
    for (std::size_t row = 0; row < rule.after.size(); ++row) {
      for (std::size_t at = 0; at < rule.after[row].size(); ++at) {
        Items& cell = rule.after[row][at];
        for (std::size_t item = 0; item < cell.size(); ++item) {
          if (cell[item].modifier == "no" && std::ranges::count(rule.before[row][at], cell[item]) > 0)
            cell.erase(cell.begin() + static_cast<std::ptrdiff_t>(item));
        }
      }
    }
    for_each_cell(rule.before, [&](Items& cell) {
      const Items whole = cell;
      std::erase_if(cell, [&](const Item& item) { return item.modifier == "no" && is_implied(item, whole); });
    });
  }

  /// With absolute movements, and objects in place of synonyms, aggregates and the properties after `no`.
  WrittenRule facing(WrittenRule rule, Movement direction) const {
    const auto spell_out = [&](Items& cell) {
      Items items;
      Items appended;
      for (Item item : cell) {
        item.modifier = absolute(item.modifier, direction);
        const Name& name = meaning(item);
        if (name.kind == Kind::aggregate && item.modifier == "no")
          game_.fail(rule.line, fmt::format("'no' cannot go with {}, which is made with 'and'", quote(item.name)));
        if (name.objects.empty() || (name.kind == Kind::property && item.modifier != "no")) {
          items.push_back(item);
          continue;
        }
        for (const std::size_t& id : name.objects)
          (name.kind == Kind::aggregate && &id != name.objects.data() ? appended : items)
              .push_back({item.modifier, game_.objects[id].name});
      }
      items.insert(items.end(), appended.begin(), appended.end());
      cell = std::move(items);
    };
    for_each_cell(rule.before, spell_out);
    for_each_cell(rule.after, spell_out);
    rule.directions = {direction};
    if (direction == down || direction == right ||
        has_item(rule.before, [](const Item& item) { return item.name == ellipsis; }))
      return rule;
    rule.directions = {direction == up ? down : right};
    for (Side* side : {&rule.before, &rule.after}) {
      for (auto& row : *side) std::ranges::reverse(row);
    }
    return rule;
  }

  /// Visits every way to choose, with the first choice changing slowest.
  static void for_each_way(std::vector<Choice>& choices, const std::function<void()>& visit) {
    std::vector<std::size_t> digits(choices.size());
    for (bool has_more = true; has_more;) {
      for (std::size_t at = 0; at < choices.size(); ++at) choices[at].taken = choices[at].options[digits[at]];
      visit();
      has_more = false;
      for (std::size_t at = choices.size(); at-- > 0 && !has_more;) {
        digits[at] = (digits[at] + 1) % choices[at].options.size();
        has_more = digits[at] != 0;
      }
    }
  }

  /// An item on the right follows the same item in its cell, or else the only one like it on the left.
  using Likeness = std::function<bool(const Item&, const Item&)>;
  static void settle(WrittenRule& rule, const std::vector<Choice>& choices, std::string_view Item::* part,
                     const std::vector<Likeness>& likenesses) {
    const auto put = [&](Items& cell, const Choice& choice, const Likeness& is_like) {
      for (Item& item : cell) item.*part = is_like(item, choice.item) ? choice.taken : item.*part;
    };
    for (const Choice& choice : choices) {
      put(rule.before[choice.row][choice.cell], choice, likenesses[0]);
      if (!rule.after.empty()) put(rule.after[choice.row][choice.cell], choice, likenesses[0]);
    }
    for (const Likeness& is_like : likenesses) {
      for (const Choice& choice : choices) {
        if (std::ranges::count_if(choices, [&](const Choice& other) { return is_like(other.item, choice.item); }) == 1)
          for_each_cell(rule.after, [&](Items& cell) { put(cell, choice, is_like); });
      }
    }
  }

  void choose_movements(const WrittenRule& rule) {
    std::vector<Choice> choices;
    for (std::size_t row = rule.before.size(); row-- > 0;) {
      for (std::size_t cell = rule.before[row].size(); cell-- > 0;) {
        for (const Item& item : rule.before[row][cell]) {
          if (const Words* words = meanings_of(item.modifier)) choices.push_back({row, cell, item, *words, {}});
        }
      }
    }
    for_each_way(choices, [&] {
      WrittenRule one = rule;
      settle(one, choices, &Item::modifier,
             {std::equal_to(), [](const Item& a, const Item& b) { return a.modifier == b.modifier; }});
      if (has_item(one.after, [](const Item& item) { return meanings_of(item.modifier) != nullptr; }))
        game_.fail(rule.line, "the left of this rule does not tell which movement is meant on the right");
      choose_members(one);
    });
  }

  bool is_property(const Item& item) const { return item.modifier != "random" && meaning(item).kind == Kind::property; }

  /// Those that the right side has in a cell where the left has not.
  std::set<std::string_view> carried_properties(const WrittenRule& rule) const {
    std::set<std::string_view> names;
    for (std::size_t row = 0; row < rule.after.size(); ++row) {
      for (std::size_t cell = 0; cell < rule.after[row].size(); ++cell) {
        for (const Item& item : rule.after[row][cell]) {
          if (is_property(item) && std::ranges::count(rule.before[row][cell], item.name, &Item::name) == 0)
            names.insert(item.name);
        }
      }
    }
    return names;
  }

  void choose_members(const WrittenRule& rule) {
    const std::set<std::string_view> carried = carried_properties(rule);
    std::vector<Choice> choices;
    std::size_t size = 0;
    for (std::size_t row = 0; row < rule.before.size(); ++row) {
      for (std::size_t cell = 0; cell < rule.before[row].size(); ++cell) {
        size += 1 + (rule.before[row][cell].size() / 16);
        for (const Item& item : rule.before[row][cell]) {
          if (!is_property(item) || !(carried.contains(item.name) || spans_layers(meaning(item)))) continue;
          Choice& choice = choices.emplace_back(Choice{row, cell, item, {}, {}});
          for (const std::size_t id : meaning(item).objects) choice.options.emplace_back(game_.objects[id].name);
        }
      }
    }
    for_each_way(choices, [&] {
      if (room_ < size)
        game_.fail(rule.line,
                   "with this rule's directions and properties, the rules are past the limit of 200,000 cells");
      room_ -= size;
      WrittenRule& one = made_.emplace_back(rule);
      settle(one, choices, &Item::name,
             {[](const Item& a, const Item& b) { return a.name == b.name && a.modifier != "random"; }});
      for (const std::string_view name : carried) {
        if (has_item(one.after, [&](const Item& item) { return item.name == name && is_property(item); }))
          game_.fail(rule.line,
                     fmt::format("the left of this rule does not tell which {} is meant on the right", quote(name)));
      }
    });
  }

  const Game& game_;
  std::size_t& room_;
  std::vector<WrittenRule> made_;
};

}  // namespace

std::vector<Rule> expand(const Game& game, WrittenRule rule, std::size_t& room) {
  return Expander(game, room).expand(std::move(rule));
}

}  // namespace ramify::imports::puzzlescript

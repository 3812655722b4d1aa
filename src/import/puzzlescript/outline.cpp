#include "import/puzzlescript/outline.hpp"

#include <algorithm>
#include <utility>

#include "import/puzzlescript/interference.hpp"

namespace ramify::imports::puzzlescript {
namespace {

template <class SomeRule, class Visit>
void visit_cells(SomeRule& rule, const Visit& visit) {
  for (auto& row : rule.rows) std::ranges::for_each(row, visit);
}

template <class SomePhase, class Visit>
void visit_rules(SomePhase& phase, const Visit& visit) {
  for (auto& group : phase) std::ranges::for_each(group.rules, visit);
}

bool may_match(const Rule& rule, const std::vector<Values>& possible) {
  bool may = true;
  visit_cells(rule, [&](const Cell& cell) {
    for (const Test& test : cell.tests) may = may && (test.allowed & possible[test.slot]).any();
  });
  return may;
}

bool has_effect(const Rule& rule) {
  bool found = rule.commands.any();
  visit_cells(rule, [&](const Cell& cell) { found = found || cell.has_effect(); });
  return found;
}

void add_reachable(const Game& game, std::vector<Values>& possible) {
  std::vector<const Rule*> waiting;
  for (const Phase* phase : {&game.early, &game.late})
    visit_rules(*phase, [&](const Rule& rule) { waiting.push_back(&rule); });
  const auto applies = [&](const Rule* rule) {
    if (!may_match(*rule, possible)) return false;
    visit_cells(*rule, [&](const Cell& cell) {
      for (const Write& write : cell.writes) possible[write.slot].set(write.to);
    });
    return true;
  };
  while (std::erase_if(waiting, applies) > 0) {
  }
}

/// What the cell's tests saw, or what an earlier pattern of the rule has just put in the same square.
Values found_by(const Cell& cell, Slot slot, const std::vector<const Cell*>& earlier) {
  Values found = allowed_in(cell, slot);
  for (const Cell* other : earlier) {
    for (const Write& write : other->writes) {
      if (write.slot == slot && are_compatible(*other, cell)) found.set(write.to);
    }
  }
  return found;
}

Rule narrowed(Rule rule, const std::vector<Values>& possible, bool is_late) {
  std::vector<const Cell*> earlier;
  for (Row& row : rule.rows) {
    for (Cell& cell : row) {
      for (Test& test : cell.tests) test.allowed &= possible[test.slot];
      std::erase_if(cell.tests, [&](const Test& test) { return test.allowed == possible[test.slot]; });
      for (Write& write : cell.writes)
        write.from &= found_by(cell, write.slot, earlier) & possible[write.slot] & ~just(write.to);
      // Movements are over by the late rules.
      std::erase_if(cell.writes, [&](const Write& write) {
        return write.from.none() || (is_late && is_movement(write.slot) && !write.is_random);
      });
    }
    for (const Cell& cell : row) earlier.push_back(&cell);
  }
  return rule;
}

Phase narrowed(const Phase& phase, const std::vector<Values>& possible, bool is_late) {
  Phase live;
  for (const Group& group : phase) {
    live.push_back({{}, group.is_random, group.rigid_number, group.loop});
    for (const Rule& rule : group.rules) {
      if (may_match(rule, possible)) live.back().rules.push_back(narrowed(rule, possible, is_late));
    }
    std::erase_if(live.back().rules, [](const Rule& rule) { return !has_effect(rule); });
  }
  return live;
}

void note_changes(Outline& outline, const Cell& cell) {
  for (const Write& write : cell.writes) {
    const std::size_t layer = layer_of(write.slot);
    if (!is_movement(write.slot)) outline.changing[layer] |= write.from | just(write.to);
    const auto left_in = [&](Slot slot) { return allowed_after(cell, slot) & outline.possible[slot]; };
    // What is left standing may move, if the rule has put it there or has given it a direction.
    const bool is_pushed =
        is_movement(write.slot) ? directions[write.to] : (left_in(movement_slot(layer)) & directions).any();
    if (is_pushed) outline.mobile[layer] |= is_movement(write.slot) ? left_in(object_slot(layer)) : just(write.to);
  }
}

/// Marks the layers of each rule that bears on the marked ones. Returns whether any is new.
bool spread(const Phase& phase, std::vector<bool>& matters) {
  const std::vector<bool> before = matters;
  const auto [first, end] = counted_groups(phase);
  for (std::size_t at = 0; at < phase.size(); ++at) {
    for (const Rule& rule : phase[at].rules) {
      bool bears = rule.commands.any();
      visit_cells(rule, [&](const Cell& cell) {
        for (const std::size_t layer : cell.rigid_layers) bears = matters[layer] = true;
        for (const Write& write : cell.writes) {
          if (first <= at && at < end) matters[layer_of(write.slot)] = true;
          bears = bears || matters[layer_of(write.slot)];
        }
      });
      if (!bears) continue;
      visit_cells(rule, [&](const Cell& cell) {
        for (const Test& test : cell.tests) matters[layer_of(test.slot)] = true;
      });
    }
  }
  return matters != before;
}

}  // namespace

Outline::Outline(const Game& game, const std::set<std::size_t>& present)
    : possible(2 * game.layers.size(), just(0)),
      changing(game.layers.size()),
      mobile(game.layers.size()),
      matters(game.layers.size()) {
  for (const std::size_t id : present) possible[object_slot(game.objects[id].layer)].set(game.objects[id].value);
  for (const std::size_t id : game.names.at("player").objects) {
    const Object& player = game.objects[id];
    possible[movement_slot(player.layer)] |= directions | just(game.has("noaction") ? still : action);
    mobile[player.layer].set(player.value);
    matters[player.layer] = true;
  }
  add_reachable(game, possible);
  early = narrowed(game.early, possible, false);
  late = narrowed(game.late, possible, true);
  for (const Phase* phase : {&early, &late}) {
    visit_rules(*phase, [&](const Rule& rule) {
      commands.add(rule.commands);
      visit_cells(rule, [&](const Cell& cell) { note_changes(*this, cell); });
    });
  }
  for (std::size_t layer = 0; layer < changing.size(); ++layer) {
    mobile[layer] &= possible[object_slot(layer)] & ~just(0);
    changing[layer] = (changing[layer] | mobile[layer]) & ~just(0);
  }
  for (const Condition& condition : game.conditions) {
    for (const std::size_t id : condition.subject.objects) matters[game.objects[id].layer] = true;
    for (const std::size_t id : condition.place.value_or(condition.subject).objects)
      matters[game.objects[id].layer] = true;
  }
  // `again` goes on for as long as anything changes, decoration included.
  if (commands.again) matters.assign(matters.size(), true);
  while (spread(early, matters) || spread(late, matters)) {
  }
}

void Outline::drop_chance() {
  std::vector<bool> certain(matters.size(), true);
  const auto follow = [&](const Rule& rule, bool is_random) {
    visit_cells(rule, [&](const Cell& cell) {
      for (const Test& test : cell.tests) is_random = is_random || !certain[layer_of(test.slot)];
    });
    visit_cells(rule, [&](const Cell& cell) {
      for (const Write& write : cell.writes)
        certain[layer_of(write.slot)] = certain[layer_of(write.slot)] && !is_random && !write.is_random;
    });
  };
  for (std::vector<bool> before; std::exchange(before, certain) != certain;) {
    for (const Phase* phase : {&early, &late}) {
      for (const Group& group : *phase) {
        for (const Rule& rule : group.rules) follow(rule, group.is_random);
      }
    }
  }
  keep_only(certain);
}

void Outline::keep_only(const std::vector<bool>& layers) {
  for (Phase* phase : {&early, &late}) {
    visit_rules(*phase, [&](Rule& rule) {
      visit_cells(rule, [&](Cell& cell) {
        std::erase_if(cell.writes, [&](const Write& write) { return !layers[layer_of(write.slot)]; });
      });
    });
    for (Group& group : *phase) std::erase_if(group.rules, [](const Rule& rule) { return !has_effect(rule); });
  }
  for (std::size_t layer = 0; layer < matters.size(); ++layer) {
    if (layers[layer]) continue;
    changing[layer] = mobile[layer] = 0;
    possible[movement_slot(layer)] = just(still);
  }
}

std::size_t Outline::random_line() const {
  for (const Phase* phase : {&early, &late}) {
    for (const Group& group : *phase) {
      for (const Rule& rule : group.rules) {
        bool is_random = group.is_random;
        visit_cells(rule, [&](const Cell& cell) {
          is_random = is_random || std::ranges::any_of(cell.writes, &Write::is_random);
        });
        if (is_random) return rule.line;
      }
    }
  }
  return 0;
}

std::size_t line_without_input(const Outline& outline) {
  std::vector<Values> idle = outline.possible;
  for (std::size_t layer = 0; layer < outline.matters.size(); ++layer) idle[movement_slot(layer)] = just(still);
  std::size_t line = 0;
  for (const Phase* phase : {&outline.early, &outline.late})
    visit_rules(*phase, [&](const Rule& rule) { line = line == 0 && may_match(rule, idle) ? rule.line : line; });
  return line;
}

std::pair<std::size_t, std::size_t> counted_groups(const Phase& phase) {
  const auto first = std::ranges::find_if(phase, [](const Group& group) { return group.loop != 0; });
  const auto last =
      std::ranges::find_if(phase.rbegin(), phase.rend(), [](const Group& group) { return group.loop != 0; });
  if (first == phase.end()) return {0, 0};
  return {first->loop == last->loop ? first - phase.begin() : 0, phase.rend() - last};
}

}  // namespace ramify::imports::puzzlescript

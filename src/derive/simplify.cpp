#include "derive/simplify.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

namespace ramify::derive {
namespace {

/// Puts their values at the start in place of the variables that no move writes.
void fold_constants(GroundTask& task, std::vector<Case>& goals, const Key& start) {
  std::vector<bool> written(task.model.variables.size());
  for (const Operator& move : task.moves) {
    for (const rules::Effect& effect : move.effects) written[task.vars[effect.var].variable] = true;
  }
  const auto is_constant = [&](std::size_t var) { return !written[task.vars[var].variable]; };
  const auto fails = [&](const rules::Condition& condition) {
    return is_constant(condition.var) && !condition.allowed[task.code(start.data(), condition.var)];
  };
  std::erase_if(task.moves, [&](const Operator& move) { return std::ranges::any_of(move.conditions, fails); });
  for (Operator& move : task.moves) {
    std::erase_if(move.conditions, [&](const rules::Condition& condition) { return is_constant(condition.var); });
    for (rules::Effect& effect : move.effects) {
      if (!effect.source || !is_constant(*effect.source)) continue;
      effect = {effect.var, std::nullopt, {effect.codes[task.code(start.data(), *effect.source)]}};
    }
  }
  for (std::size_t var = 0; var < task.vars.size(); ++var) {
    if (!is_constant(var)) continue;
    std::erase_if(goals, [&](const Case& goal) { return fails({var, goal[var]}); });
    for (Case& goal : goals) goal[var] = task.vars[var].codes;
  }
}

/// By variable: whether a goal or a condition reads it, or an effect on one that matters does.
std::vector<bool> relevance(const GroundTask& task, const std::vector<Case>& goals) {
  std::vector<bool> matters(task.model.variables.size());
  for (std::size_t var = 0; var < task.vars.size(); ++var) {
    const auto reads = [&](const Case& goal) { return goal[var] != task.vars[var].codes; };
    if (std::ranges::any_of(goals, reads)) matters[task.vars[var].variable] = true;
  }
  for (std::vector<bool> before; before != matters;) {
    before = matters;
    for (const Operator& move : task.moves) {
      for (const rules::Condition& condition : move.conditions) matters[task.vars[condition.var].variable] = true;
      for (const rules::Effect& effect : move.effects) {
        if (effect.source && matters[task.vars[effect.var].variable]) {
          matters[task.vars[*effect.source].variable] = true;
        }
      }
    }
  }
  return matters;
}

void keep_only(GroundTask& task, std::vector<Case>& goals, const std::vector<bool>& variables) {
  std::vector<rules::GroundVariable> kept;
  std::vector<std::size_t> numbers;
  for (std::size_t var = 0; var < task.vars.size(); ++var) {
    numbers.push_back(kept.size());
    if (!variables[task.vars[var].variable]) continue;
    for (Case& goal : goals) goal[kept.size()] = goal[var];
    kept.push_back(task.vars[var]);
  }
  for (Case& goal : goals) goal.resize(kept.size());
  for (Operator& move : task.moves) {
    std::erase_if(move.effects, [&](const auto& effect) { return !variables[task.vars[effect.var].variable]; });
    for (rules::Condition& condition : move.conditions) condition.var = numbers[condition.var];
    for (rules::Effect& effect : move.effects) {
      effect.var = numbers[effect.var];
      if (effect.source) effect.source = numbers[*effect.source];
    }
  }
  std::erase_if(task.moves, [](const Operator& move) { return move.effects.empty(); });
  task.vars = std::move(kept);
}

}  // namespace

Simplified simplify(GroundTask task, const Key& start) {
  std::vector<Case> goals = task.goals.value_or(std::vector<Case>());
  fold_constants(task, goals, start);
  const std::vector<bool> matters = relevance(task, goals);
  keep_only(task, goals, matters);
  task.goals = std::move(goals);

  Cost factor = 0;
  for (const Operator& move : task.moves) factor = std::gcd(factor, move.cost);
  factor = std::max<Cost>(factor, 1);
  for (Operator& move : task.moves) move.cost /= factor;

  std::vector<std::string> dropped;
  for (std::size_t variable = 0; variable < matters.size(); ++variable) {
    if (!matters[variable]) dropped.push_back(task.model.variables[variable].name);
  }
  return {std::move(task), factor, std::move(dropped)};
}

std::vector<Key> Simplified::lift(const detail::Space& space, std::vector<Key> path) const {
  detail::Children children(space);
  for (std::size_t step = 1; step < path.size() && !dropped.empty(); ++step) {
    const auto agrees = [&](const Word* key) {
      for (std::size_t var = 0; var < task.vars.size(); ++var) {
        if (task.code(key, var) != task.code(path[step].data(), var)) return false;
      }
      return true;
    };
    children.expand(path[step - 1].data(), 1, detail::Listing::declared);
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (agrees(children.key(i)) && (!best || children.edge(i).cost < children.edge(*best).cost)) best = i;
    }
    if (best) path[step] = children.copy(*best);  // Otherwise the replay fails.
  }
  return path;
}

}  // namespace ramify::derive

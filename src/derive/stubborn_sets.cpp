#include "derive/stubborn_sets.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace ramify::derive {
namespace {

/// Whether the effect may take its var from one of the codes `from` to one of `to`.
bool may_take(const rules::Effect& effect, const Case& allowed, const ValueSet& from, const ValueSet& to) {
  const ValueSet before = allowed[effect.var] & from;
  if (before.none()) return false;
  if (!effect.source) return to[effect.codes[0]];
  const ValueSet& sources = effect.source == effect.var ? before : allowed[*effect.source];
  for (std::size_t code = 0; code < effect.codes.size(); ++code) {
    if (sources[code] && to[effect.codes[code]]) return true;
  }
  return false;
}

/// Of two effects on one var that leave each other's moves legal, from the codes that both moves allow.
bool effects_commute(const rules::Effect& a, const rules::Effect& b, const ValueSet& codes) {
  if (a.source.value_or(a.var) != a.var || b.source.value_or(b.var) != b.var) return false;
  const auto after = [](const rules::Effect& effect, std::uint8_t code) {
    return effect.codes[effect.source ? code : 0];
  };
  return std::ranges::all_of(members(codes),
                             [&](std::uint8_t code) { return after(a, after(b, code)) == after(b, after(a, code)); });
}

/// Whether `a` may make `b` illegal or change its result.
bool hinders(const Operator& a, const Case& a_allows, const Operator& b, const Case& b_allows) {
  return std::ranges::any_of(a.effects, [&](const rules::Effect& effect) {
    const std::size_t var = effect.var;
    return may_take(effect, a_allows, b_allows[var], ~b_allows[var]) ||
           std::ranges::any_of(b.effects, [&](const rules::Effect& other) {
             return other.var == var ? !effects_commute(effect, other, a_allows[var] & b_allows[var])
                                     : other.source == var;
           });
  });
}

void add_move(std::vector<Word>& moves, std::size_t move) { moves[move / 64] |= Word{1} << (move % 64); }

}  // namespace

bool StubbornSets::suits(const GroundTask& task) {
  return task.goals && task.goals->size() <= 16 && task.moves.size() <= 1024 &&
         task.moves.size() * task.vars.size() <= 1 << 17;
}

StubbornSets::StubbornSets(const GroundTask& task) : task_(task) {
  const std::vector<Operator>& moves = task.moves;
  std::vector<Case> allowed;
  allowed.reserve(moves.size());
  for (const Operator& move : moves) allowed.push_back(task.case_of(move.conditions));
  for (const Case& goal : task.goals.value()) goals_.push_back(requirements_of(goal, allowed));
  interfering_.assign(moves.size(), Moves((moves.size() + 63) / 64));
  for (std::size_t a = 0; a < moves.size(); ++a) {
    conditions_.push_back(requirements_of(allowed[a], allowed));
    for (std::size_t b = 0; b < a; ++b) {
      const auto excludes = [&](const rules::Condition& condition) {
        return (condition.allowed & allowed[b][condition.var]).none();
      };
      if (std::ranges::any_of(moves[a].conditions, excludes)) continue;
      if (!hinders(moves[a], allowed[a], moves[b], allowed[b]) && !hinders(moves[b], allowed[b], moves[a], allowed[a]))
        continue;
      add_move(interfering_[a], b);
      add_move(interfering_[b], a);
    }
  }
}

StubbornSets::Requirements StubbornSets::requirements_of(const Case& wanted, const std::vector<Case>& allowed) const {
  std::vector<Moves> achievers(wanted.size(), Moves((allowed.size() + 63) / 64));
  for (std::size_t move = 0; move < allowed.size(); ++move) {
    for (const rules::Effect& effect : task_.moves[move].effects) {
      const ValueSet& codes = wanted[effect.var];
      if (may_take(effect, allowed[move], ~codes, codes)) add_move(achievers[effect.var], move);
    }
  }
  Requirements found;
  for (std::size_t var = 0; var < wanted.size(); ++var) {
    if (wanted[var] != task_.vars[var].codes) found.push_back({{var, wanted[var]}, std::move(achievers[var])});
  }
  std::ranges::stable_sort(found, {}, [](const Requirement& one) {
    return std::transform_reduce(one.achievers.begin(), one.achievers.end(), 0, std::plus(), std::popcount<Word>);
  });
  return found;
}

const StubbornSets::Moves* StubbornSets::needed(const Requirements& requirements, const Word* key) const {
  for (const auto& [condition, achievers] : requirements) {
    if (!condition.allowed[task_.code(key, condition.var)]) return &achievers;
  }
  return nullptr;
}

void StubbornSets::expand(const Word* keys, std::size_t count, detail::Sink& sink) const {
  const std::size_t words = task_.model.words;
  Moves stubborn((task_.moves.size() + 63) / 64);
  std::vector<std::size_t> waiting;
  const auto take = [&](const Moves& moves) {
    for (std::size_t word = 0; word < moves.size(); ++word) {
      for (Word fresh = moves[word] & ~stubborn[word]; fresh != 0; fresh &= fresh - 1)
        waiting.push_back((64 * word) + rules::runtime::lowest_bit(fresh));
      stubborn[word] |= moves[word];
    }
  };
  for (std::size_t parent = 0; parent < count; ++parent, keys += words) {
    std::ranges::fill(stubborn, 0);
    for (const Requirements& goal : goals_) {
      if (const Moves* achievers = needed(goal, keys)) take(*achievers);
    }
    while (!waiting.empty()) {
      const std::size_t move = waiting.back();
      waiting.pop_back();
      const Moves* const enablers = needed(conditions_[move], keys);
      take(enablers != nullptr ? *enablers : interfering_[move]);
      if (enablers != nullptr) continue;
      if (sink.count == sink.capacity) sink.grow(sink);
      Word* const child = sink.keys + (sink.count * words);
      std::copy_n(keys, words, child);
      task_.apply(task_.moves[move], keys, child);
      if (sink.edges != nullptr) sink.edges[sink.count] = {task_.moves[move].cost, false, 0};
      ++sink.count;
    }
    if (sink.ends != nullptr) sink.ends[parent] = sink.count;
  }
}

}  // namespace ramify::derive

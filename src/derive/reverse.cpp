#include "derive/reverse.hpp"

#include <algorithm>
#include <map>

#include "rules/model/packing.hpp"

namespace ramify::derive {
namespace {

constexpr double most_listed = 65536;

/// How to undo one move.
struct Undoing {
  /// A var whose old code is to be found, among those that give what the effects reading it wrote.
  struct Unknown {
    std::size_t var;
    std::vector<const rules::Effect*> readers;
    std::vector<std::vector<std::uint8_t>> candidates;  ///< By what the first reader wrote, or 0 without one.
  };

  std::vector<rules::Condition> traces;  ///< What holds after the move.
  std::vector<Unknown> unknowns;
  Cost cost = 1;
  double most_parents = 1;
};

Undoing undoing_of(const GroundTask& task, const Operator& move) {
  const Case before = task.case_of(move.conditions);
  Undoing undoing;
  undoing.cost = move.cost;
  std::map<std::size_t, Undoing::Unknown> changed;
  for (const rules::Effect& effect : move.effects) changed[effect.var].var = effect.var;
  for (const rules::Effect& effect : move.effects) {
    if (!effect.source) undoing.traces.push_back({effect.var, ValueSet().set(effect.codes[0])});
  }
  for (const rules::Condition& condition : move.conditions) {
    if (!changed.contains(condition.var)) undoing.traces.push_back(condition);
  }
  std::map<std::size_t, Undoing::Unknown> unknowns = changed;
  for (const rules::Effect& effect : move.effects) {
    if (effect.source) unknowns[*effect.source].readers.push_back(&effect);
  }
  for (auto& [var, unknown] : unknowns) {
    unknown.var = var;
    if (!changed.contains(var)) unknown.readers.insert(unknown.readers.begin(), nullptr);  // It reads itself.
    unknown.candidates.resize(1);
    std::size_t most = 0;
    for (const std::uint8_t code : members(before[var])) {
      std::size_t clue = 0;
      if (!unknown.readers.empty()) clue = unknown.readers[0] == nullptr ? code : unknown.readers[0]->codes[code];
      unknown.candidates.resize(std::max(unknown.candidates.size(), clue + 1));
      unknown.candidates[clue].push_back(code);
      most = std::max(most, unknown.candidates[clue].size());
    }
    undoing.most_parents *= static_cast<double>(most);
    undoing.unknowns.push_back(std::move(unknown));
  }
  return undoing;
}

/// A parent may break `distinct`. That is harmless: no real position leads to it, so it meets nothing.
class ReverseSpace final : public detail::Space {
 public:
  ReverseSpace(const GroundTask& task, const Key& start, std::vector<Undoing> undoings)
      : Space({.words = start.size()}, start), task_(task), undoings_(std::move(undoings)) {}

  void expand(const Word* keys, std::size_t count, detail::Listing /*how*/, detail::Sink& sink) const override {
    std::vector<std::uint8_t> codes(task_.vars.size());
    std::vector<Word> parents;
    for (std::size_t i = 0; i < count; ++i) {
      const Word* const key = keys + (i * words());
      for (std::size_t var = 0; var < codes.size(); ++var) codes[var] = task_.code(key, var);
      const auto holds = [&](const rules::Condition& trace) { return trace.allowed[codes[trace.var]]; };
      for (const Undoing& undoing : undoings_) {
        if (!std::ranges::all_of(undoing.traces, holds)) continue;
        parents.assign(key, key + words());
        for (const Undoing::Unknown& unknown : undoing.unknowns) solve_for(unknown, codes, parents);
        for (std::size_t at = 0; at < parents.size(); at += words()) emit(&parents[at], undoing.cost, sink);
      }
      if (sink.ends != nullptr) sink.ends[i] = sink.count;
    }
  }

  void evaluate(const Word* /*keys*/, std::size_t count, detail::Questions /*asked*/,
                detail::Facts* facts) const override {
    std::fill_n(facts, count, detail::Facts{});
  }
  void canonicalize(Word* /*keys*/, std::size_t /*count*/) const override {}

 private:
  /// Replaces each of the parents with one for every code that the unknown can have had.
  void solve_for(const Undoing::Unknown& unknown, const std::vector<std::uint8_t>& codes,
                 std::vector<Word>& parents) const {
    std::size_t clue = 0;
    if (!unknown.readers.empty()) clue = codes[unknown.readers[0] == nullptr ? unknown.var : unknown.readers[0]->var];
    const std::size_t block = parents.size();
    std::size_t end = 0;
    for (std::size_t i = 0; clue < unknown.candidates.size() && i < unknown.candidates[clue].size(); ++i) {
      const std::uint8_t code = unknown.candidates[clue][i];
      const auto agrees = [&](const rules::Effect* reader) {
        return reader == nullptr || reader->codes[code] == codes[reader->var];
      };
      if (!std::ranges::all_of(unknown.readers, agrees)) continue;
      if (end > 0) {
        parents.resize(end + block);
        std::copy_n(parents.data(), block, parents.data() + end);
      }
      for (std::size_t at = end; at < end + block; at += words()) task_.put(&parents[at], unknown.var, code);
      end += block;
    }
    parents.resize(end);
  }

  void emit(const Word* key, Cost cost, detail::Sink& sink) const {
    if (sink.count == sink.capacity) sink.grow(sink);
    std::copy_n(key, words(), sink.keys + (sink.count * words()));
    if (sink.edges != nullptr) sink.edges[sink.count] = {cost, false, 0};
    ++sink.count;
  }

  const GroundTask& task_;
  std::vector<Undoing> undoings_;
};

bool is_within_types(const rules::Model& model, const Key& key) {
  const rules::Position position = rules::unpack(model, key.data());
  try {
    for (const rules::Variable& variable : model.variables) rules::check_types(model, variable, position);
    return true;
  } catch (const rules::Fault&) {
    return false;
  }
}

}  // namespace

std::unique_ptr<detail::Space> reverse_space(const GroundTask& task, const Key& start) {
  std::vector<Undoing> undoings;
  for (const Operator& move : task.moves) {
    if (undoings.emplace_back(undoing_of(task, move)).most_parents > most_listed) return nullptr;
  }
  return std::make_unique<ReverseSpace>(task, start, std::move(undoings));
}

std::optional<std::size_t> count_goals(const GroundTask& task) {
  if (!task.goals) return std::nullopt;
  double total = 0;
  for (const Case& goal : *task.goals) {
    double count = 1;
    for (const ValueSet& codes : goal) count *= static_cast<double>(codes.count());
    total += count;
  }
  return total > most_listed ? std::nullopt : std::optional(static_cast<std::size_t>(total));
}

std::vector<Key> goal_positions(const GroundTask& task) {
  if (!task.goals) return {};
  std::vector<Key> goals;
  for (const Case& goal : *task.goals) {
    std::vector<Key> keys{Key(task.model.words)};
    for (std::size_t var = 0; var < goal.size(); ++var) {
      std::vector<Key> longer;
      for (const std::uint8_t code : members(goal[var])) {
        for (const Key& key : keys) task.put(longer.emplace_back(key).data(), var, code);
      }
      keys = std::move(longer);
    }
    std::ranges::copy_if(keys, std::back_inserter(goals),
                         [&](const Key& key) { return is_within_types(task.model, key); });
  }
  return goals;
}

}  // namespace ramify::derive

#include "games/winning_sets.hpp"

#include <algorithm>

#include "ground/terms.hpp"

namespace ramify::games {
namespace {

using GateKind = Circuit::Gate::Kind;

bool extend_path(const Network& network, Word path, Word steps, Word open, const std::function<bool(Word)>& visit,
                 rules::Allowance& allowance) {
  allowance.spend(1);
  for (const std::size_t cell : CellsOf(steps & open)) {
    const Word longer = path | bit(cell);
    const bool goes_on = (network.sinks & bit(cell)) != 0
                             ? visit(longer)
                             : extend_path(network, longer, network.neighbours[cell], open & ~steps, visit, allowance);
    if (!goes_on) return false;
  }
  return true;
}

}  // namespace

bool for_each_path(const Network& network, Word open, const std::function<bool(Word)>& visit,
                   rules::Allowance& allowance) {
  return extend_path(network, 0, network.sources, open, visit, allowance);
}

WinningSets::WinningSets(Circuit& circuit, const StoneLiterals& stones, std::size_t player)
    : circuit_(circuit), stones_(stones), player_(player) {
  for (std::size_t cell = 0; cell < 64; ++cell) cells_[stones[0].at(cell)] = cells_[stones[1].at(cell)] = cell;
}

std::optional<Network> WinningSets::network(Literal formula) const {
  const Circuit::Gate& top = circuit_.gate(formula / 2);
  const std::vector<Literal> misses =
      formula % 2 == 1 && top.kind == GateKind::all ? top.inputs : std::vector{formula ^ 1};
  const std::size_t flood = circuit_.gate(misses[0] / 2).flood;
  std::vector<std::size_t> targets;
  for (const Literal miss : misses) {
    const Circuit::Gate& gate = circuit_.gate(miss / 2);
    if (miss % 2 == 0 || gate.kind != GateKind::reached || gate.flood != flood) return std::nullopt;
    targets.push_back(gate.place);
  }
  return network(flood, targets);
}

/// Places that are always within the flood, such as a player's posts, join the cells around them.
std::optional<Network> WinningSets::network(std::size_t flood, const std::vector<std::size_t>& targets) const {
  const auto& [seed, within, steps] = circuit_.flood(flood);
  std::vector<Word> cell_at(within.size());
  Word used = 0;
  for (std::size_t place = 0; place < within.size(); ++place) {
    if (seed[place] > always && seed[place] != within[place]) return std::nullopt;
    if (within[place] <= always) continue;
    const auto found = cells_.find(within[place]);
    if (found == cells_.end() || stones_.at(player_).at(found->second) != within[place]) return std::nullopt;
    cell_at[place] = bit(found->second);
    if ((std::exchange(used, used | cell_at[place]) & cell_at[place]) != 0) return std::nullopt;
  }
  const auto beyond = [&, &open = within, &from = steps](std::vector<std::size_t> waiting,
                                                         std::set<std::size_t>& posts) {
    Word cells = 0;
    while (!waiting.empty()) {
      circuit_.spend(1);
      const std::size_t place = waiting.back();
      waiting.pop_back();
      cells |= cell_at[place];
      if (open[place] == always && posts.insert(place).second)
        waiting.insert(waiting.end(), from[place].begin(), from[place].end());
    }
    return cells;
  };
  Network found;
  std::vector<std::size_t> seeds;
  for (std::size_t place = 0; place < within.size(); ++place) {
    for (const std::size_t next : steps[place]) {
      if (within[place] != never && within[next] != never && std::ranges::count(steps[next], place) == 0)
        return std::nullopt;
    }
    if (seed[place] != never) seeds.push_back(place);
    std::set<std::size_t> posts;
    if (cell_at[place] != 0)
      found.neighbours.at(first_cell(cell_at[place])) = beyond(steps[place], posts) & ~cell_at[place];
  }
  std::set<std::size_t> seeded;
  std::set<std::size_t> targeted;
  found.sources = beyond(seeds, seeded);
  found.sinks = beyond(targets, targeted);
  if (std::ranges::any_of(targeted, [&](std::size_t post) { return seeded.contains(post); })) return std::nullopt;
  return found;
}

std::vector<Word> WinningSets::minimal(Literal formula) const {
  const std::optional<Sets> sets = sets_of(formula);
  insist(sets.has_value());
  return *sets;
}

std::optional<WinningSets::Sets> WinningSets::sets_of(Literal formula) const {
  std::optional<Sets> sets = by_structure(formula);
  return sets ? sets : by_trial(formula);
}

WinningSets::Sets WinningSets::least_of(Sets sets) const {
  std::ranges::sort(sets);  // A subset is the smaller number.
  Sets least;
  for (const Word set : sets) {
    circuit_.spend(1 + (least.size() / 64));
    if (std::ranges::none_of(least, [&](Word kept) { return (kept & ~set) == 0; })) least.push_back(set);
  }
  insist(least.size() <= most_lines);
  return least;
}

std::optional<WinningSets::Sets> WinningSets::by_structure(Literal formula) const {
  if (formula <= always) return Sets(formula, 0);
  if (const auto found = cells_.find(formula); found != cells_.end())
    return stones_.at(player_).at(found->second) == formula ? std::optional(Sets{bit(found->second)}) : std::nullopt;
  Sets sets;
  if (const auto paths = network(formula)) {
    rules::Allowance allowance{.steps = 64 * most_lines};
    const auto take = [&](Word path) {
      sets.push_back(path);
      return true;
    };
    for_each_path(*paths, ~Word{0}, take, allowance);
    return least_of(sets);
  }
  const Circuit::Gate& gate = circuit_.gate(formula / 2);
  if (gate.kind != GateKind::all) return std::nullopt;
  const bool is_any = formula % 2 == 1;
  if (!is_any) sets = {0};
  for (const Literal input : gate.inputs) {
    const std::optional<Sets> more = sets_of(input ^ (formula % 2));
    if (!more) return std::nullopt;
    if (is_any) {
      sets.insert(sets.end(), more->begin(), more->end());
      continue;
    }
    circuit_.spend(sets.size() * more->size() / 8);
    Sets both;
    for (const Word set : sets)
      std::ranges::transform(*more, std::back_inserter(both), [&](Word other) { return set | other; });
    sets = least_of(std::move(both));
  }
  return least_of(std::move(sets));
}

/// Tries each of the three states of each of a few cells.
std::optional<WinningSets::Sets> WinningSets::by_trial(Literal formula) const {
  Word read = 0;
  for (const std::size_t gate : circuit_.support(Sum::of(formula))) read |= bit(cells_.at(2 * gate));
  if (size_of(read) > 8) return std::nullopt;
  const auto holds = [&](Word own, Word others) {
    Circuit::Inputs inputs;
    for (const std::size_t cell : CellsOf(read)) {
      inputs[stones_.at(player_).at(cell) / 2] = static_cast<Int>((own >> cell) & 1);
      inputs[stones_.at(1 - player_).at(cell) / 2] = static_cast<Int>((others >> cell) & 1);
    }
    return circuit_.evaluate(Sum::of(formula), inputs) != 0;
  };
  Sets sets;
  Word own = 0;
  do {  // The subsets in rising order.
    const bool has_set = std::ranges::any_of(sets, [&](Word set) { return (set & ~own) == 0; });
    const bool wins = has_set || holds(own, 0);
    if (wins && !has_set) sets.push_back(own);
    const Word rest = read & ~own;
    Word others = 0;
    do {
      if (holds(own, others) != wins) return std::nullopt;
    } while ((others = (others - rest) & rest) != 0);
  } while ((own = (own - read) & read) != 0);
  return sets;
}

}  // namespace ramify::games

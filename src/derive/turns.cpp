// Puzzles such as pancakes and twisty cubes, whose moves are always legal and permute and twist the pieces.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <set>

#include "derive/permutation_puzzle.hpp"
#include "derive/turn_iteration.hpp"
#include "support/text.hpp"

namespace ramify::derive {
namespace {

constexpr std::size_t most_slots = 255;
constexpr std::size_t most_tables = 8;
constexpr std::size_t most_goals = 256;

/// By slot: where its new piece comes from, and the twist that the piece gains.
using Turn = std::vector<Place>;

/// The vars that tell which piece is in a slot, and how it is twisted. One of them may be missing.
struct Holder {
  std::optional<std::size_t> piece;
  std::optional<std::size_t> twist;

  std::size_t var() const { return piece ? *piece : *twist; }
};

struct Mechanism {
  std::vector<Holder> holders;
  std::vector<std::size_t> twists;  ///< By slot: how many there are.
  std::vector<Turn> turns;
  std::vector<std::vector<Slot>> orbits;  ///< By slot: those that its piece can reach.
};

/// What a twist does to a variable's codes. It may be one cycle, or have a cycle for each piece, as a sign has.
struct Twist {
  std::vector<std::vector<std::uint8_t>> powers;  ///< By code, for 0 twists, 1 and so on.
};

/// Adding 1, or else the first of the effects, of which all the others are powers.
std::optional<Twist> twist_of(const GroundTask& task, std::size_t variable) {
  const std::vector<std::size_t> vars = task.vars_of(variable);
  std::vector<std::uint8_t> identity(vars.empty() ? 0 : std::size_t{1} << task.vars[vars[0]].bits);
  std::iota(identity.begin(), identity.end(), 0);
  std::set<std::vector<std::uint8_t>> effects;
  for (const Operator& move : task.moves) {
    for (const rules::Effect& effect : move.effects) {
      const rules::GroundVariable& var = task.vars[effect.var];
      if (var.variable != variable) continue;
      if (!effect.source || task.vars[*effect.source].variable != variable ||
          task.vars[*effect.source].codes != var.codes)
        return std::nullopt;
      std::vector<std::uint8_t> codes = identity;
      for (const std::uint8_t code : members(var.codes)) codes[code] = effect.codes[code];
      if (codes != identity) effects.insert(std::move(codes));
    }
  }
  if (effects.empty()) return Twist{{identity}};
  const ValueSet& codes = task.vars[vars[0]].codes;
  if (std::ranges::any_of(vars, [&](std::size_t var) { return task.vars[var].codes != codes; })) return std::nullopt;
  const std::vector<std::uint8_t> cycle = members(codes);
  std::vector<std::vector<std::uint8_t>> steps{identity};
  for (std::size_t i = 0; i < cycle.size(); ++i) steps[0][cycle[i]] = cycle[(i + 1) % cycle.size()];
  steps.insert(steps.end(), effects.begin(), effects.end());
  for (const std::vector<std::uint8_t>& step : steps) {
    Twist twist{{identity}};
    for (std::vector<std::uint8_t> power = step; power != identity && twist.powers.size() < 256;) {
      twist.powers.push_back(power);
      for (std::uint8_t& code : power) code = step[code];
    }
    const auto is_power = [&](const auto& effect) { return std::ranges::count(twist.powers, effect) > 0; };
    if (twist.powers.size() < 256 && std::ranges::all_of(effects, is_power)) return twist;
  }
  return std::nullopt;
}

/// The move on vars, as if each were a slot. None unless it is always legal and permutes them.
std::optional<Turn> turn_of(const GroundTask& task, const std::vector<Twist>& twists, const Operator& move) {
  Turn turn(task.vars.size());
  for (std::size_t var = 0; var < turn.size(); ++var) turn[var].slot = static_cast<Slot>(var);
  for (const rules::Effect& effect : move.effects) {
    const rules::GroundVariable& var = task.vars[effect.var];
    const auto& powers = twists[var.variable].powers;
    const auto power = std::ranges::find_if(powers, [&](const auto& codes) {
      return std::ranges::all_of(members(var.codes),
                                 [&](std::uint8_t code) { return codes[code] == effect.codes[code]; });
    });
    turn[effect.var] = {static_cast<Slot>(effect.source.value()), static_cast<std::uint8_t>(power - powers.begin())};
  }
  std::set<Slot> sources;
  for (const Place source : turn) sources.insert(source.slot);
  return move.conditions.empty() && sources.size() == turn.size() ? std::optional(turn) : std::nullopt;
}

/// Pairs each array that moves add to with one that they only permute, in the same way.
std::vector<Holder> holders_of(const GroundTask& task, const std::vector<Twist>& kinds,
                               const std::vector<Turn>& turns) {
  std::vector<std::vector<std::size_t>> names;
  std::vector<std::vector<std::size_t>> twists;
  for (std::size_t variable = 0; variable < task.model.variables.size(); ++variable) {
    const std::vector<std::size_t> vars = task.vars_of(variable);
    (kinds[variable].powers.size() > 1 ? twists : names).push_back(vars);
  }
  std::vector<Holder> holders;
  for (const auto& vars : names) {
    const auto partner = std::ranges::find_if(twists, [&](const auto& others) {
      return std::ranges::all_of(turns, [&](const Turn& turn) {
        return std::ranges::equal(vars, others, [&](std::size_t one, std::size_t other) {
          return turn[one].slot - vars[0] == turn[other].slot - others[0];
        });
      });
    });
    for (std::size_t i = 0; i < vars.size(); ++i)
      holders.push_back({vars[i], partner == twists.end() ? std::nullopt : std::optional((*partner)[i])});
    if (partner != twists.end()) twists.erase(partner);
  }
  for (const auto& vars : twists) {
    for (const std::size_t var : vars) holders.push_back({std::nullopt, var});
  }
  return holders;
}

std::vector<Slot> orbit_of(const std::vector<Turn>& turns, std::size_t slot) {
  std::vector<Slot> orbit{static_cast<Slot>(slot)};
  for (std::size_t i = 0; i < orbit.size(); ++i) {
    for (const Turn& turn : turns) {
      if (std::ranges::find(orbit, turn[orbit[i]].slot) == orbit.end()) orbit.push_back(turn[orbit[i]].slot);
    }
  }
  std::ranges::sort(orbit);
  return orbit;
}

Mechanism mechanism_of(const GroundTask& task, const std::vector<Twist>& twists, const std::vector<Turn>& on_vars) {
  Mechanism made;
  made.holders = holders_of(task, twists, on_vars);
  std::vector<Slot> slot_of(task.vars.size());
  for (const Holder& holder : made.holders) {
    slot_of[holder.var()] = static_cast<Slot>(made.twists.size());
    made.twists.push_back(holder.twist ? twists[task.vars[*holder.twist].variable].powers.size() : 1);
  }
  for (const Turn& move : on_vars) {
    Turn& turn = made.turns.emplace_back();
    for (const Holder& holder : made.holders)
      turn.push_back({slot_of[move[holder.var()].slot], move[holder.twist.value_or(holder.var())].twist});
  }
  for (std::size_t slot = 0; slot < made.holders.size(); ++slot) made.orbits.push_back(orbit_of(made.turns, slot));
  return made;
}

std::vector<Piece> pieces_of(const GroundTask& task, const std::vector<Twist>& twists, const Mechanism& mechanism,
                             const Key& start) {
  std::vector<Piece> pieces;
  for (const Holder& holder : mechanism.holders) {
    const std::size_t slot = pieces.size();
    // The piece's code in the var that holds its twist, by that twist, which is 0 for the least.
    std::vector<std::uint8_t> codes{0};
    if (holder.twist) {
      codes.clear();
      for (const auto& power : twists[task.vars[*holder.twist].variable].powers)
        codes.push_back(power[task.code(start.data(), *holder.twist)]);
    }
    const auto least = std::ranges::min_element(codes);
    Piece& piece = pieces.emplace_back();
    piece.at = {static_cast<Slot>(slot), static_cast<std::uint8_t>((codes.end() - least) % std::ssize(codes))};
    std::ranges::rotate(codes, least);
    for (const Case& goal : task.goals.value()) {
      std::vector<Place>& homes = &goal == task.goals->data() ? piece.homes : piece.other_homes.emplace_back();
      for (const Slot home : mechanism.orbits[slot]) {
        const Holder& there = mechanism.holders[home];
        if (holder.piece && !goal[*there.piece][task.code(start.data(), *holder.piece)]) continue;
        for (std::size_t twist = 0; twist < codes.size(); ++twist) {
          if (!there.twist || goal[*there.twist][codes[twist]])
            homes.push_back({home, static_cast<std::uint8_t>(twist)});
        }
      }
    }
  }
  return pieces;
}

class Turns final : public PermutationPuzzle {
 public:
  Turns(const GroundTask& task, Key start, Mechanism mechanism, std::vector<Piece> pieces)
      : PermutationPuzzle(std::move(pieces)), task_(task), start_(std::move(start)), mechanism_(std::move(mechanism)) {}

  std::optional<std::string> unsolvability_proof() const override {
    for (const Piece& piece : pieces()) {
      if (piece.homes.empty() && std::ranges::all_of(piece.other_homes, &std::vector<Place>::empty))
        return fmt::format("no moves bring what is in {} to a place where the goal allows it", name(piece.at.slot));
    }
    return has_one_arrangement() ? parity_obstacle() : std::nullopt;
  }

  bool is_additive() const override { return false; }

  std::vector<Pattern> patterns(std::size_t size) const override {
    std::map<Slot, Pattern> by_orbit;
    for (std::size_t piece = 0; piece < pieces().size(); ++piece) {
      const Slot slot = pieces()[piece].at.slot;
      const bool matters =
          goals() > 1 || pieces()[piece].homes.size() < mechanism_.orbits[slot].size() * mechanism_.twists[slot];
      if (matters) by_orbit[mechanism_.orbits[slot][0]].push_back(piece);
    }
    std::vector<Pattern> patterns;
    for (const auto& [first, all] : by_orbit) {
      const std::size_t count = std::min(size, all.size());
      // All but one piece of an orbit tell where the last is.
      const std::size_t end = count + 1 == mechanism_.orbits[first].size() ? count : all.size();
      for (std::size_t begin = 0; begin < end; begin += count) {
        const auto part = std::span(all).subspan(std::min(begin, all.size() - count), count);
        patterns.emplace_back(part.begin(), part.end());
      }
    }
    std::ranges::stable_sort(patterns, std::greater(), [&](const Pattern& pattern) { return positions(pattern); });
    if (patterns.size() > most_tables) patterns.resize(most_tables);
    if (goals() > 1 && by_orbit.size() == 1) overlap(by_orbit.begin()->second, patterns);
    return patterns;
  }

  double positions(const Pattern& pattern) const override {
    const Slot slot = pieces()[pattern[0]].at.slot;
    double count = arrangements(mechanism_.orbits[slot].size(), pattern.size());
    for (std::size_t i = 0; i < pattern.size(); ++i) count *= static_cast<double>(mechanism_.twists[slot]);
    return count;
  }

  std::unique_ptr<Abstraction> abstraction(const Pattern& pattern, const Meter& meter) const override {
    auto abstraction = std::make_unique<Abstraction>(meter.free_bytes(), words(), pattern.size());
    RankedSpace& space = abstraction->space;
    for_each_goal(pattern, meter, [&](const std::vector<Place>& places) {
      abstraction->goals.push_back({space.add_row(frame_of(places).data()), column_of(places)});
    });
    const std::vector<Slot>& orbit = mechanism_.orbits[pieces()[pattern[0]].at.slot];
    std::vector<std::uint8_t> ranks(slots());
    Key to(words());
    space.explore(meter, [&](const Key& from) {
      std::uint8_t rank = 0;
      for (const Slot slot : orbit) ranks[slot] = bytes(from.data())[slot] != 0 ? rank++ : 0;
      for (std::size_t move = 0; move < mechanism_.turns.size(); ++move) {
        Order sources{};
        std::size_t count = 0;
        for (const Slot slot : orbit) {
          const Place source = mechanism_.turns[move][slot];
          const std::uint8_t mark = bytes(from.data())[source.slot];
          bytes(to.data())[slot] = mark == 0 ? 0 : twisted(slot, mark - 1U, source.twist) + 1U;
          if (mark != 0) sources.at(count++) = ranks[source.slot];
        }
        space.add_link(to.data(), space.reordering(sources, count), move);
      }
    });
    return abstraction;
  }

  void measure(const Abstraction& abstraction, Meter& meter, std::uint8_t* depths) const override {
    abstraction.space.reversed(meter).sweep(
        {abstraction.goals.data(), abstraction.goals.size()}, meter, [](auto) { return true; }, depths);
  }

  /// The witness has a byte for each slot's piece, then one for each slot's twist.
  detail::MoveAutomaton automaton(Meter& meter, std::size_t positions) const override {
    std::vector<Key> witnesses{Key(2 * words())};
    std::iota(bytes(witnesses[0].data()), bytes(witnesses[0].data()) + slots(), std::uint8_t{0});
    const auto play = [&](const Word* from, unsigned move, Word* to) {
      for (std::size_t slot = 0; slot < slots(); ++slot) {
        const Place source = mechanism_.turns[move][slot];
        bytes(to)[slot] = bytes(from)[source.slot];
        bytes(to + words())[slot] = twisted(slot, bytes(from + words())[source.slot], source.twist);
      }
      return true;
    };
    return find_redundant(meter, static_cast<unsigned>(mechanism_.turns.size()), witnesses, play, positions);
  }

  std::unique_ptr<detail::IdaIteration> iteration(std::span<const PatternDatabase> databases,
                                                  detail::MoveFilter filter) const override {
    std::vector<Spot> spots;
    for (const PatternDatabase& database : databases) {
      const std::vector<Place> places = places_of(database.pattern);
      const RankedSpace& space = database.abstraction->space;
      const auto row = space.frames().find(frame_of(places).data());
      if (!row || database.depths[(*row * space.columns()) + column_of(places)] == 0) return nullptr;
      spots.push_back({*row, column_of(places)});
    }
    return std::make_unique<TurnIteration>(databases, spots, filter,
                                           [this](detail::MoveSpan moves) { return is_goal(path(moves).back()); });
  }

  std::vector<Key> path(detail::MoveSpan moves) const override {
    std::vector<Key> path{start_};
    for (const unsigned move : moves) path.push_back(task_.after(task_.moves[move], path.back()));
    return path;
  }

 private:
  /// Where the goals are shifts of one another, runs of pieces share one table, so more of them cost no memory.
  void overlap(const Pattern& all, std::vector<Pattern>& patterns) const {
    std::vector<Pattern> runs;
    std::set<std::size_t> firsts;
    // In this order the first few runs already cover most pieces.
    for (const std::size_t sixteenths : {0U, 8U, 4U, 12U, 2U, 10U, 6U, 14U, 1U, 9U, 5U, 13U, 3U, 11U, 7U, 15U}) {
      const std::size_t first = sixteenths * all.size() / 16;
      if (!firsts.insert(first).second) continue;
      Pattern& pattern = runs.emplace_back();
      for (std::size_t i = 0; i < patterns[0].size(); ++i) pattern.push_back(all[(first + i) % all.size()]);
      if (identity(pattern) != identity(patterns[0])) return;
    }
    patterns = std::move(runs);
  }

  std::size_t slots() const { return mechanism_.holders.size(); }
  std::size_t words() const { return (slots() + 7) / 8; }
  std::uint8_t twisted(std::size_t slot, std::size_t twist, std::size_t more) const {
    const std::size_t twists = mechanism_.twists[slot];
    return static_cast<std::uint8_t>(twist + more - (more != 0 && twist + more >= twists ? twists : 0));
  }

  /// A byte for each slot: one more than the twist of the pattern's piece there, or 0.
  Key frame_of(const std::vector<Place>& places) const {
    Key frame(words());
    for (const Place place : places) bytes(frame.data())[place.slot] = static_cast<std::uint8_t>(place.twist + 1);
    return frame;
  }

  bool is_goal(const Key& position) const {
    return std::ranges::any_of(task_.goals.value(), [&](const Case& goal) {
      for (std::size_t var = 0; var < task_.vars.size(); ++var) {
        if (!goal[var][task_.code(position.data(), var)]) return false;
      }
      return true;
    });
  }

  std::string name(Slot slot) const {
    const std::size_t var = mechanism_.holders[slot].var();
    return element_name(task_.model, task_.variable(var), task_.vars[var].element);
  }

  /// Bit i tells whether the permutation is odd on the i-th of the orbits.
  unsigned parities(const std::vector<Slot>& orbits, const std::function<Slot(Slot)>& target) const {
    unsigned bits = 0;
    for (std::size_t i = 0; i < orbits.size(); ++i) {
      std::vector<Slot> targets(slots());
      std::iota(targets.begin(), targets.end(), Slot{0});
      for (const Slot slot : mechanism_.orbits[orbits[i]]) targets[slot] = target(slot);
      bits |= (is_odd(targets) ? 1U : 0U) << i;
    }
    return bits;
  }

  /// Looks for orbits on which, taken together, every move is even and the way to the goal is odd.
  std::optional<std::string> parity_obstacle() const {
    constexpr std::size_t most_orbits = 16;
    std::vector<Slot> orbits;
    std::vector<Slot> homes(slots());
    for (const Piece& piece : pieces()) {
      const std::vector<Slot>& orbit = mechanism_.orbits[piece.at.slot];
      homes[piece.at.slot] = piece.homes[0].slot;
      if (orbit.size() > 1 && orbit[0] == piece.homes[0].slot && orbits.size() < most_orbits)
        orbits.push_back(orbit[0]);
    }
    const unsigned wanted = parities(orbits, [&](Slot slot) { return homes[slot]; });
    std::set<unsigned> offered;
    for (const Turn& turn : mechanism_.turns)
      offered.insert(parities(orbits, [&](Slot slot) { return turn[slot].slot; }));
    for (unsigned chosen = 1; chosen < 1U << orbits.size(); ++chosen) {
      const auto is_odd_there = [&](unsigned bits) { return std::popcount(bits & chosen) % 2 == 1; };
      if (!is_odd_there(wanted) || std::ranges::any_of(offered, is_odd_there)) continue;
      std::vector<std::string> names;
      for (unsigned rest = chosen; rest != 0; rest &= rest - 1)
        names.push_back(name(orbits[static_cast<std::size_t>(std::countr_zero(rest))]));
      return fmt::format(
          "the parity is wrong: among the pieces that can reach {}, every move amounts to an even number of swaps, "
          "but the goal is an odd number of swaps away",
          join(names, " or "));
    }
    return std::nullopt;
  }

  std::string setting() const override {
    std::string text = "turns";
    for (const std::size_t twists : mechanism_.twists) text += fmt::format(" {}", twists);
    for (const Turn& turn : mechanism_.turns) {
      for (const Place source : turn) text += fmt::format(",{}+{}", source.slot, source.twist);
    }
    return text;
  }

  const GroundTask& task_;
  Key start_;
  Mechanism mechanism_;
};

}  // namespace

std::unique_ptr<PermutationPuzzle> as_turns(const GroundTask& task, const Key& start) {
  if (!task.goals || task.goals->empty() || task.goals->size() > most_goals || !task.has_unit_costs()) return nullptr;
  if (task.vars.size() > most_slots || task.moves.empty() || task.moves.size() > detail::most_numbered_moves)
    return nullptr;
  std::vector<Twist> twists;
  for (std::size_t variable = 0; variable < task.model.variables.size(); ++variable) {
    auto twist = twist_of(task, variable);
    if (!twist) return nullptr;
    twists.push_back(std::move(*twist));
  }
  std::vector<Turn> turns;
  for (const Operator& move : task.moves) {
    auto turn = turn_of(task, twists, move);
    if (!turn) return nullptr;
    turns.push_back(std::move(*turn));
  }
  Mechanism mechanism = mechanism_of(task, twists, turns);
  std::vector<Piece> pieces = pieces_of(task, twists, mechanism, start);
  return std::make_unique<Turns>(task, start, std::move(mechanism), std::move(pieces));
}

}  // namespace ramify::derive

#include "derive/abstractions.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <ramify/store/bucket_queue.hpp>
#include <ramify/store/key_index.hpp>
#include <set>

namespace ramify::derive {
namespace {

using detail::Buffer;
using detail::Id;

/// For each var, the codes that are told apart. The others are all taken for the least of them.
using Distinctions = Case;

constexpr std::size_t most_abstractions = 8;
constexpr std::size_t most_context = 256;
constexpr std::uint32_t out_of_reach = ~std::uint32_t{0};

void unite(Distinctions& into, const Distinctions& more) {
  std::ranges::transform(into, more, into.begin(), std::bit_or());
}

/// What every abstraction needs to know, such as where the player is, and the pieces to share out.
struct Division {
  Distinctions context;
  std::vector<Distinctions> pieces;
  Distinctions blank;  ///< It is no piece, and needs no telling apart: a piece may move wherever no other is seen.
};

bool is_in_goal(const GroundTask& task, std::size_t var) {
  return std::ranges::any_of(*task.goals, [&](const Case& goal) { return goal[var] != task.vars[var].codes; });
}

Division divide_vars(const GroundTask& task) {
  std::vector<std::size_t> writers(task.vars.size());
  for (const Operator& move : task.moves) {
    for (const rules::Effect& effect : move.effects) ++writers[effect.var];
  }
  Division division{Distinctions(task.vars.size()), {}, Distinctions(task.vars.size())};
  std::size_t context = 1;
  for (std::size_t var = 0; var < task.vars.size(); ++var) {
    const ValueSet& codes = task.vars[var].codes;
    const bool is_piece = is_in_goal(task, var) && writers[var] < task.moves.size();
    if (is_piece) division.pieces.emplace_back(task.vars.size())[var] = codes;
    const bool is_array = task.variable(var).is_array || task.variable(var).type.is(rules::Kind::cells);
    if (is_piece || (is_array && !is_in_goal(task, var)) || context * codes.count() > most_context) continue;
    context *= codes.count();
    division.context[var] = codes;
  }
  return division;
}

/// By code: those that the effects turn into one another, as they do a piece and its flip side.
std::vector<ValueSet> kin_of(const GroundTask& task, std::size_t variable) {
  std::vector<ValueSet> kin(ValueSet().size());
  for (std::size_t code = 0; code < kin.size(); ++code) kin[code].set(code);
  for (const Operator& move : task.moves) {
    const Case allowed = task.case_of(move.conditions);
    for (const rules::Effect& effect : move.effects) {
      if (!effect.source || task.vars[effect.var].variable != variable ||
          task.vars[*effect.source].variable != variable)
        continue;
      for (const std::uint8_t code : members(allowed[*effect.source])) {
        const ValueSet both = kin[code] | kin[effect.codes[code]];
        for (const std::uint8_t member : members(both)) kin[member] = both;
      }
    }
  }
  return kin;
}

/// The codes that every move which changes the variable asks for.
ValueSet blank_of(const GroundTask& task, std::size_t variable) {
  const auto is_own = [&](const auto& part) { return task.vars[part.var].variable == variable; };
  ValueSet blank = ~ValueSet();
  for (const Operator& move : task.moves) {
    ValueSet asked;
    for (const rules::Condition& condition : move.conditions) {
      if (is_own(condition) && condition.allowed.count() == 1) asked |= condition.allowed;
    }
    if (std::ranges::any_of(move.effects, is_own)) blank &= asked;
  }
  return blank;
}

Division divide_values(const GroundTask& task) {
  Division division = divide_vars(task);
  division.pieces.clear();
  for (std::size_t variable = 0; variable < task.model.variables.size(); ++variable) {
    const std::vector<std::size_t> vars = task.vars_of(variable);
    if (vars.size() < 2 || task.vars[vars[0]].bits < 2) continue;
    const std::vector<ValueSet> kin = kin_of(task, variable);
    const ValueSet blank = blank_of(task, variable);
    ValueSet taken = blank;
    for (const std::size_t home : vars) {
      division.context[home] = 0;
      division.blank[home] = blank;
      const ValueSet& wanted = task.goals->front()[home];
      ValueSet piece;
      for (const std::uint8_t code : members(is_in_goal(task, home) ? wanted & ~taken : 0)) piece |= kin[code] & ~blank;
      if (piece.none()) continue;
      taken |= piece;
      Distinctions& made = division.pieces.emplace_back(task.vars.size());
      for (const std::size_t var : vars) made[var] = piece;
    }
  }
  return division;
}

class Projection {
 public:
  /// A move is charged here if what it moves is one of the `own`.
  Projection(const GroundTask& task, const Division& division, Distinctions own, Meter& meter)
      : task_(task), own_(std::move(own)), index_(meter, task.model.words), arcs_(meter), distances_(meter) {
    for (std::size_t var = 0; var < task.vars.size(); ++var) {
      const std::vector<std::uint8_t> rest = members(task.vars[var].codes & ~division.context[var] & ~own_[var]);
      std::array<std::uint8_t, 256>& codes = codes_.emplace_back();
      std::iota(codes.begin(), codes.end(), 0);
      for (const std::uint8_t code : rest) codes.at(code) = rest[0];
      if (rest.size() < task.vars[var].codes.count()) watched_.push_back(var);
    }
    std::set<Step> steps;
    for (const Operator& move : task.moves) add_steps(move, division, steps);
    steps_.assign(steps.begin(), steps.end());
  }

  /// False if more than `most` positions are in reach.
  bool explore(const Key& start, std::size_t most, Meter& meter) {
    Key from(start.size());
    Key to(start.size());
    project(start.data(), from.data());
    index_.insert(from.data());
    std::vector<std::uint8_t> codes(task_.vars.size());
    for (Id id = 0; id < index_.size(); ++id) {
      if (index_.size() > most || arcs_.size() > 32 * most) return false;
      if (id % 256 == 0) meter.poll();
      from.assign(index_.key(id), index_.key(id + 1));
      for (const std::size_t var : watched_) codes[var] = task_.code(from.data(), var);
      for (const Step& step : steps_) {
        const auto fails = [&](const auto& condition) { return !condition.second[codes[condition.first]]; };
        if (std::ranges::any_of(step.conditions, fails)) continue;
        to = from;
        for (const auto& [var, source, table] : step.effects)
          task_.put(to.data(), var, table[table.size() == 1 ? 0 : codes[source]]);
        const bool is_charged = step.moved < codes.size() && own_[step.moved][codes[step.moved]];
        if (to != from) arcs_.push_back({id, index_.insert(to.data()).first, step.cost, is_charged});
      }
    }
    return true;
  }

  /// Finds the distances, and lets the arcs go.
  void measure(Meter& meter) {
    std::ranges::sort(arcs_, {}, &Arc::to);
    Buffer<std::size_t> ends(meter, index_.size() + 1);
    for (const Arc& arc : arcs_) ++ends[arc.to + 1];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    for (Id id = 0; id < index_.size(); ++id)
      distances_.push_back(is_goal(index_.key(id)) ? Distances{0, 0} : Distances{out_of_reach, out_of_reach});
    for (const auto member : {&Distances::whole, &Distances::share}) {
      detail::BucketQueue open(meter);
      for (Id id = 0; id < index_.size(); ++id) {
        if (distances_[id].*member == 0) open.push({0, 0, 0}, id);
      }
      while (!open.empty()) {
        const Id id = open.front();
        const Cost known = open.urgency().bound;
        open.pop();
        if (id % 256 == 0) meter.poll();
        for (std::size_t at = ends[id]; known == distances_[id].*member && at < ends[id + 1]; ++at) {
          const Arc& arc = arcs_[at];
          const Cost total =
              std::min<Cost>(known + (member == &Distances::whole || arc.is_charged ? arc.cost : 0), out_of_reach - 1);
          if (total >= distances_[arc.from].*member) continue;
          distances_[arc.from].*member = static_cast<std::uint32_t>(total);
          open.push({total, 0, 0}, arc.from);
        }
      }
    }
    arcs_ = Buffer<Arc>(meter);
  }

  struct Distances {
    std::uint32_t whole;
    std::uint32_t share;  ///< With only the moves that are charged here.
  };

  void look_up(const Word* keys, std::size_t count, std::vector<Word>& room, Distances* found) const {
    const std::size_t words = task_.model.words;
    room.assign(count * words, 0);
    for (std::size_t i = 0; i < count; ++i) {
      project(keys + (i * words), &room[i * words]);
      index_.prefetch(&room[i * words]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::optional<Id> id = index_.find(&room[i * words]);
      found[i] = id ? distances_[*id] : Distances{0, 0};
    }
  }

 private:
  /// An operator on the codes that are told apart.
  struct Step {
    std::vector<std::pair<std::size_t, std::vector<bool>>> conditions;
    std::vector<std::tuple<std::size_t, std::size_t, std::vector<std::uint8_t>>> effects;  ///< As in `Effect`.
    std::uint16_t cost;
    std::size_t moved;  ///< The var that holds the piece which it moves, if that may be one of these.

    friend auto operator<=>(const Step&, const Step&) = default;
  };

  struct Arc {
    Id from;
    Id to;
    std::uint16_t cost;
    bool is_charged;
  };

  bool is_watched(std::size_t var) const { return std::ranges::binary_search(watched_, var); }

  void project(const Word* key, Word* zeroed) const {
    for (const std::size_t var : watched_) {
      const std::size_t offset = task_.vars[var].offset;
      zeroed[offset / 64] |= Word{codes_[var][task_.code(key, var)]} << (offset % 64);
    }
  }

  ValueSet projected(std::size_t var, const ValueSet& codes) const {
    ValueSet images;
    for (const std::uint8_t code : members(codes)) images.set(codes_[var].at(code));
    return images;
  }

  bool is_goal(const Word* key) {
    for (std::size_t goal = goals_.size(); goal < task_.goals->size(); ++goal) {
      Case& made = goals_.emplace_back(task_.vars.size());
      for (const std::size_t var : watched_) made[var] = projected(var, (*task_.goals)[goal][var]);
    }
    return std::ranges::any_of(goals_, [&](const Case& goal) {
      return std::ranges::all_of(watched_, [&](std::size_t var) { return goal[var][task_.code(key, var)]; });
    });
  }

  void add_steps(const Operator& move, const Division& division, std::set<Step>& steps) const {
    const Case allowed = task_.case_of(move.conditions);
    Step step{{}, {}, static_cast<std::uint16_t>(std::min<Cost>(move.cost, 0xffff)), SIZE_MAX};
    const auto moved = std::ranges::find_if(move.effects, [&](const rules::Effect& effect) {
      return (allowed[effect.var] & ~division.context[effect.var] & ~division.blank[effect.var]).any() &&
             task_.variable(effect.var).is_array;
    });
    const std::size_t var = moved == move.effects.end() ? move.effects.at(0).var : moved->var;
    if (is_watched(var)) step.moved = var;
    add_effects(move, allowed, 0, step, steps);
  }

  /// An effect whose result hangs on what is not told apart makes a step for each result.
  void add_effects(const Operator& move, const Case& allowed, std::size_t at, Step step, std::set<Step>& steps) const {
    while (at < move.effects.size() && !is_watched(move.effects[at].var)) ++at;
    if (at == move.effects.size()) {
      for (const std::size_t var : watched_) {
        const ValueSet codes = projected(var, allowed[var]);
        if (codes == projected(var, task_.vars[var].codes)) continue;
        std::vector<bool>& allows = step.conditions.emplace_back(var, std::size_t{1} << task_.vars[var].bits).second;
        for (const std::uint8_t code : members(codes)) allows[code] = true;
      }
      std::ranges::stable_sort(step.conditions, {},
                               [](const auto& condition) { return std::ranges::count(condition.second, true); });
      if (!step.effects.empty()) steps.insert(std::move(step));
      return;
    }
    if (steps.size() > most_steps) throw rules::TooHard();
    const rules::Effect& effect = move.effects[at];
    const auto& images = codes_[effect.var];
    const std::size_t source = effect.source.value_or(0);
    std::vector<std::uint8_t> table(effect.source && is_watched(source) ? effect.codes.size() : 1,
                                    images.at(effect.codes[0]));
    std::map<std::uint8_t, std::set<std::uint8_t>> results;
    for (const std::uint8_t code : members(effect.source ? allowed[source] : 1))
      results[table.size() == 1 ? 0 : codes_[source].at(code)].insert(images.at(effect.codes[code]));
    std::set<std::uint8_t> open{0};
    std::optional<std::uint8_t> undecided;
    for (const auto& [code, codes] : results) {
      table[code] = *codes.begin();
      if (codes.size() > 1) std::tie(undecided, open) = std::pair(code, codes);
    }
    step.effects.emplace_back(effect.var, source, std::move(table));
    for (const std::uint8_t result : open) {
      if (undecided) std::get<2>(step.effects.back())[*undecided] = result;
      add_effects(move, allowed, at + 1, step, steps);
    }
  }

  static constexpr std::size_t most_steps = 20'000;

  const GroundTask& task_;
  Distinctions own_;
  std::vector<std::array<std::uint8_t, 256>> codes_;  ///< By var: what each code is taken for.
  std::vector<std::size_t> watched_;
  std::vector<Step> steps_;
  std::vector<Case> goals_;
  detail::KeyIndex index_;
  Buffer<Arc> arcs_;
  Buffer<Distances> distances_;
};

class Projections final : public Heuristic {
 public:
  Projections(std::vector<std::unique_ptr<Projection>> parts, Cost factor)
      : parts_(std::move(parts)), factor_(factor) {}

  void raise(const Word* keys, std::size_t count, detail::Facts* facts) const override {
    std::vector<Word> room;
    std::vector<Projection::Distances> found(count);
    std::vector<Cost> sums(count);
    for (const auto& part : parts_) {
      part->look_up(keys, count, room, found.data());
      for (std::size_t i = 0; i < count; ++i) {
        facts[i].dead = facts[i].dead || found[i].whole == out_of_reach;
        sums[i] += found[i].share;
        if (!facts[i].dead)
          facts[i].estimate = std::max(facts[i].estimate, factor_ * std::max<Cost>(sums[i], found[i].whole));
      }
    }
  }

 private:
  std::vector<std::unique_ptr<Projection>> parts_;
  Cost factor_;
};

}  // namespace

std::unique_ptr<Heuristic> abstract(const GroundTask& task, const Key& start, Pieces pieces, std::size_t size,
                                    Cost factor, Meter& meter) {
  if (!task.goals || task.goals->empty() || task.goals->size() > 256 || task.moves.empty()) return nullptr;
  const Division division = pieces == Pieces::vars ? divide_vars(task) : divide_values(task);
  std::vector<std::unique_ptr<Projection>> parts;
  try {
    for (std::size_t next = 0; next < division.pieces.size() && parts.size() < most_abstractions;) {
      Distinctions own(task.vars.size());
      std::unique_ptr<Projection> largest;
      for (; next < division.pieces.size(); ++next) {
        unite(own, division.pieces[next]);
        auto larger = std::make_unique<Projection>(task, division, own, meter);
        if (!larger->explore(start, size, meter)) break;
        largest = std::move(larger);
      }
      if (!largest) break;
      largest->measure(meter);
      parts.push_back(std::move(largest));
    }
  } catch (const rules::TooHard&) {
    return nullptr;
  }
  return parts.empty() ? nullptr : std::make_unique<Projections>(std::move(parts), std::min<Cost>(factor, 1 << 24));
}

}  // namespace ramify::derive

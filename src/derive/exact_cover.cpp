// Play takes the options in a fixed order, either by a counter that each move steps on, or by filling the first item
// that is empty. Every other var changes at most once, so whether a move is legal hangs on each earlier move by itself.
#include "derive/exact_cover.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <ramify/store/keys.hpp>

namespace ramify::derive {
namespace {

using rules::Condition;
using rules::Effect;
using rules::TooHard;
using Conditions = std::vector<Condition>;
using Bits = std::vector<Word>;

void require(bool holds) {
  if (!holds) throw TooHard();
}

void add_bit(Bits& bits, std::size_t at) { bits[at / 64] |= Word{1} << (at % 64); }
void add_bits(Bits& bits, const Bits& more) { std::ranges::transform(bits, more, bits.begin(), std::bit_or()); }
bool includes(const Bits& all, const Bits& some) {
  return std::ranges::equal(all, some, [](Word a, Word b) { return (b & ~a) == 0; });
}

class CoverFinder {
 public:
  CoverFinder(rules::Counted counted, const Key& start)
      : counted_(std::move(counted)), vars_(counted_.operators.vars), moves_(counted_.operators.moves) {
    for (const rules::GroundVariable& var : vars_)
      start_.push_back(rules::runtime::get_bits(start.data(), var.offset, var.bits));
  }

  ExactCover find() {
    if (!counted_.addends.empty()) step_count();
    drop_unreachable();
    require(counted_.goals.size() == 1 && !moves_.empty());
    for (const Operator& move : moves_) require(move.cost > 0 && move.cost == moves_[0].cost);
    item_of_.assign(vars_.size(), none);
    counter_ = find_counter();
    counter_ == none ? order_by_needs() : order_by_counter();
    require(!moves_.empty());
    add_other_items();
    sort_options();
    find_conflicts();
    for (std::size_t option = 0; option < moves_.size(); ++option) check_effects(option);
    if (counter_ != none) check_needs();
    return std::move(cover_);
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  ValueSet allowed(const Conditions& conditions, std::size_t var) const {
    const auto found = std::ranges::find(conditions, var, &Condition::var);
    return found == conditions.end() ? in_reach_[var] : found->allowed & in_reach_[var];
  }
  static std::size_t written(const Operator& move, std::size_t var) {
    const auto found = std::ranges::find(move.effects, var, &Effect::var);
    return found == move.effects.end() ? none : found->codes[0];
  }
  /// The vars that must have changed since the start, in order.
  std::vector<std::size_t> needs(const Conditions& conditions) const {
    std::vector<std::size_t> found;
    for (const Condition& condition : conditions) {
      if (condition.var != counter_ && !condition.allowed[start_[condition.var]]) found.push_back(condition.var);
    }
    return found;
  }

  /// Gives the moves their effect on the count, which is right if its addends change only once.
  void step_count() {
    const std::size_t count = vars_.size() - 1;
    start_[count] = 0;
    for (const auto& [var, codes] : counted_.addends) start_[count] += codes[start_[var]] ? 1U : 0U;
    require(start_[count] < 256);
    for (Operator& move : moves_) {
      require(!move.conditions.empty() && move.conditions.back().var == count &&
              move.conditions.back().allowed.count() == 1);
      std::size_t next = members(move.conditions.back().allowed)[0];
      for (const auto& [var, codes] : counted_.addends) {
        if (const std::size_t code = written(move, var); code != none)
          next += (codes[code] ? 1U : 0U) - std::size_t{codes[start_[var]] ? 1U : 0U};
      }
      // No play gets that far unless the count passes for a counter, and this one would not.
      move.effects.push_back(
          {count,
           std::nullopt,
           {next < 256 ? static_cast<std::uint8_t>(next) : members(move.conditions.back().allowed)[0]}});
    }
  }

  void drop_unreachable() {
    for (const std::size_t code : start_) in_reach_.push_back(ValueSet().set(code));
    const auto is_unmet = [&](const Condition& condition) {
      return (condition.allowed & in_reach_[condition.var]).none();
    };
    std::vector<std::size_t> met(moves_.size());
    for (bool goes_on = true; std::exchange(goes_on, false);) {
      for (std::size_t i = 0; i < moves_.size(); ++i) {
        const Conditions& conditions = moves_[i].conditions;
        while (met[i] < conditions.size() && !is_unmet(conditions[met[i]])) ++met[i];
        if (met[i] != conditions.size()) continue;
        ++met[i];
        goes_on = true;
        for (const Effect& effect : moves_[i].effects) {
          require(!effect.source);
          in_reach_[effect.var].set(effect.codes[0]);
        }
      }
    }
    const auto is_out_of_reach = [&](const Conditions& conditions) {
      return std::ranges::any_of(conditions, is_unmet);
    };
    std::erase_if(moves_, [&](const Operator& move) { return is_out_of_reach(move.conditions); });
    std::erase_if(counted_.goals, is_out_of_reach);
    std::erase_if(counted_.faults, is_out_of_reach);
  }

  /// A var that every move takes from one code to a later one, or every move to an earlier one.
  std::size_t find_counter() const {
    for (const Effect& effect : moves_[0].effects) {
      const std::size_t var = effect.var;
      const auto steps = [&](const auto& is_before) {
        return std::ranges::all_of(moves_, [&](const Operator& move) {
          const ValueSet from = allowed(move.conditions, var);
          return from.count() == 1 && written(move, var) != none && is_before(members(from)[0], written(move, var));
        });
      };
      const bool has_end = allowed(counted_.goals[0], var).count() == 1;
      if (has_end && (steps(std::less<>()) || steps(std::greater<>()))) return var;
    }
    require(counted_.addends.empty());
    return none;
  }

  /// The items are the counter's steps up to the goal.
  void order_by_counter() {
    std::vector<std::uint8_t> codes = members(in_reach_[counter_]);
    if (codes[0] != start_[counter_]) std::ranges::reverse(codes);
    const auto step_of = [&](std::size_t code) {
      return static_cast<std::size_t>(std::ranges::find(codes, code) - codes.begin());
    };
    const auto first_step = [&](const Conditions& conditions) {
      return step_of(std::ranges::min(members(allowed(conditions, counter_)), {}, step_of));
    };
    cover_.items = first_step(counted_.goals[0]);
    std::erase_if(moves_, [&](const Operator& move) { return first_step(move.conditions) >= cover_.items; });
    for (const Conditions& fault : counted_.faults) require(first_step(fault) >= cover_.items);
    for (const Operator& move : moves_) {
      ExactCover::Option& option = cover_.options.emplace_back();
      const std::size_t end = step_of(written(move, counter_));
      for (std::size_t step = first_step(move.conditions); step < std::min(end, cover_.items); ++step)
        option.items.push_back(step);
      option.is_useful = end <= cover_.items;
    }
  }

  /// The moves that need the same vars filled all fill one more, which those that need more need too.
  void order_by_needs() {
    std::map<std::size_t, std::vector<const Operator*>> by_count;
    for (const Operator& move : moves_) by_count[needs(move.conditions).size()].push_back(&move);
    std::vector<std::size_t> needed;
    std::vector<std::size_t> filled;  // By all of the last moves.
    const auto take_filled = [&](const std::vector<std::size_t>& among) {
      const auto own = std::ranges::find_first_of(filled, among);
      require(own != filled.end());
      item_of_[*own] = cover_.items++;
    };
    for (const auto& [count, moves] : by_count) {
      const std::vector<std::size_t> before = std::exchange(needed, needs(moves[0]->conditions));
      require(std::ranges::includes(needed, before));
      if (count > 0) take_filled(needed);
      for (const std::size_t var : needed) {
        if (item_of_[var] == none) item_of_[var] = cover_.items++;
      }
      filled.clear();
      for (const Effect& effect : moves[0]->effects) filled.push_back(effect.var);
      for (const Operator* move : moves) {
        require(needs(move->conditions) == needed);
        require(std::ranges::all_of(move->effects, [&](const Effect& effect) { return item_of_[effect.var] == none; }));
        std::erase_if(filled, [&](std::size_t var) {
          return written(*move, var) == none || allowed(move->conditions, var) != ValueSet().set(start_[var]);
        });
      }
    }
    const std::vector<std::size_t> wanted = needs(counted_.goals[0]);
    require(std::ranges::includes(wanted, needed));
    take_filled(wanted);
    const auto last = static_cast<std::size_t>(std::ranges::find(item_of_, cover_.items - 1) - item_of_.begin());
    for (const Conditions& fault : counted_.faults)
      require(std::ranges::includes(needs(fault), needed) && !allowed(fault, last)[start_[last]]);
    cover_.options.resize(moves_.size());
  }

  void add_other_items() {
    const Conditions& goal = counted_.goals[0];
    for (const std::size_t var : needs(goal)) {
      if (item_of_[var] == none) item_of_[var] = cover_.items++;
    }
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      ExactCover::Option& option = cover_.options[i];
      std::erase_if(moves_[i].effects, [&](const Effect& effect) { return effect.var == counter_; });
      for (const Effect& effect : moves_[i].effects) {
        const std::array fact{Word{effect.var}, Word{effect.codes[0]}};
        option.writes.push_back({vars_[effect.var].offset, vars_[effect.var].bits, effect.codes[0]});
        option.hash ^= detail::hash_key(fact.data(), fact.size());
        option.is_useful = option.is_useful && allowed(goal, effect.var)[effect.codes[0]];
        if (item_of_[effect.var] == none) continue;
        require(effect.codes[0] != start_[effect.var]);
        option.items.push_back(item_of_[effect.var]);
      }
      std::ranges::sort(option.items);
    }
  }

  void sort_options() {
    std::vector<std::size_t> order(moves_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return cover_.options[i].items.at(0); });
    std::vector<Operator> moves = std::exchange(moves_, {});
    std::vector<ExactCover::Option> options = std::exchange(cover_.options, {});
    for (const std::size_t i : order) {
      moves_.push_back(std::move(moves[i]));
      cover_.options.push_back(std::move(options[i]));
    }
    const Bits empty((moves_.size() + 63) / 64);
    writers_.resize(vars_.size());
    coverers_.assign(cover_.items, empty);
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      cover_.options[i].conflicts = empty;
      for (const std::size_t item : cover_.options[i].items) add_bit(coverers_[item], i);
      for (const Effect& effect : moves_[i].effects)
        add_bit(writers_[effect.var].try_emplace(effect.codes[0], empty).first->second, i);
    }
  }

  /// Only what the order or a condition rules out. That options with another item in common conflict must follow.
  void find_conflicts() {
    std::vector<ExactCover::Option>& options = cover_.options;
    for (std::size_t i = 0, earlier = 0; i < moves_.size(); ++i) {
      const std::size_t own = options[i].items[0];
      if (options[earlier].items[0] != own) earlier = i;
      Bits blockers(options[i].conflicts.size());
      for (const Condition& condition : moves_[i].conditions) {
        for (const auto& [code, writers] : writers_[condition.var]) {
          if (!condition.allowed[code]) add_bits(blockers, writers);
        }
      }
      for (std::size_t word = 0; word < blockers.size(); ++word) {
        blockers[word] &= rules::runtime::low_bits(earlier - std::min(earlier, 64 * word));
        blockers[word] |= coverers_[own][word];
        for (Word rest = blockers[word]; rest != 0; rest &= rest - 1)
          add_bit(options[(64 * word) + rules::runtime::lowest_bit(rest)].conflicts, i);
      }
      add_bits(options[i].conflicts, blockers);
    }
  }

  /// No var changes twice, and none that is counted or is an item is even written twice.
  void check_effects(std::size_t i) {
    const ExactCover::Option& option = cover_.options[i];
    bool is_recognisable = false;
    for (const Effect& effect : moves_[i].effects) {
      const bool is_counted = std::ranges::count(counted_.addends, effect.var, &rules::Counted::Addend::var) > 0;
      for (const auto& [code, writers] : writers_[effect.var]) {
        if (code != effect.codes[0] || is_counted || item_of_[effect.var] != none)
          require(includes(option.conflicts, writers));
      }
      const Bits& alike = writers_[effect.var].at(effect.codes[0]);
      is_recognisable = is_recognisable ||
                        std::transform_reduce(alike.begin(), alike.end(), 0, std::plus(), std::popcount<Word>) == 1;
    }
    cover_.may_merge = cover_.may_merge || !is_recognisable;
  }

  /// Under a counter, what a move needs is written by every option for some earlier step.
  void check_needs() const {
    std::vector<std::size_t> sure_after;
    for (const auto& by_code : writers_) {
      Bits writers(coverers_[0].size());
      for (const auto& [code, some] : by_code) add_bits(writers, some);
      const auto step =
          std::ranges::find_if(coverers_, [&](const Bits& coverers) { return includes(writers, coverers); });
      sure_after.push_back(static_cast<std::size_t>(step - coverers_.begin()));
    }
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      for (const std::size_t var : needs(moves_[i].conditions)) require(sure_after[var] < cover_.options[i].items[0]);
    }
  }

  rules::Counted counted_;
  const std::vector<rules::GroundVariable>& vars_;
  std::vector<Operator>& moves_;
  std::vector<std::size_t> start_;
  std::vector<ValueSet> in_reach_;
  std::size_t counter_ = none;
  std::vector<std::size_t> item_of_;                   ///< By var.
  std::vector<std::map<std::uint8_t, Bits>> writers_;  ///< By var and code.
  std::vector<Bits> coverers_;                         ///< By item.
  ExactCover cover_;
};

}  // namespace

std::optional<ExactCover> as_exact_cover(rules::Counted counted, const Key& start) {
  try {
    return CoverFinder(std::move(counted), start).find();
  } catch (const TooHard&) {
    return std::nullopt;
  }
}

}  // namespace ramify::derive

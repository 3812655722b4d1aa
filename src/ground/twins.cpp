#include "ground/twins.hpp"

#include <algorithm>
#include <cstddef>

#include "ground/operators.hpp"

namespace ramify::rules {
namespace {

/// Two operators, in the positions where both apply.
class OperatorPair {
 public:
  OperatorPair(const Operators& all, const Operator& a, const Operator& b) : all_(all), a_(a), b_(b) {}

  bool may_coincide() const {
    const auto is_met = [&](const Condition& condition) { return before(condition.var).any(); };
    const auto may_agree = [&](const Effect& effect) { return (after(a_, effect.var) & after(b_, effect.var)).any(); };
    return std::ranges::all_of(a_.effects, may_agree) && std::ranges::all_of(b_.effects, may_agree) &&
           std::ranges::all_of(a_.conditions, is_met);
  }

 private:
  ValueSet before(std::size_t var) const {
    ValueSet codes = all_.vars[var].codes;
    for (const Operator* move : {&a_, &b_}) {
      const auto condition = std::ranges::find(move->conditions, var, &Condition::var);
      if (condition != move->conditions.end()) codes &= condition->allowed;
    }
    return codes;
  }

  ValueSet after(const Operator& move, std::size_t var) const {
    const auto effect = std::ranges::find(move.effects, var, &Effect::var);
    if (effect == move.effects.end()) return before(var);
    const ValueSet read = effect->source ? before(*effect->source) : ValueSet(1);
    ValueSet codes;
    for (std::size_t code = 0; code < effect->codes.size(); ++code) {
      if (read[code]) codes.set(effect->codes[code]);
    }
    return codes;
  }

  const Operators& all_;
  const Operator& a_;
  const Operator& b_;
};

}  // namespace

bool moves_may_coincide(const Program& program) {
  constexpr std::size_t most_compared = 2000;
  const Operators* const all = operators_of(program);
  if (all == nullptr || all->moves.size() > most_compared) return true;
  for (std::size_t j = 1; j < all->moves.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      if (OperatorPair(*all, all->moves[i], all->moves[j]).may_coincide()) return true;
    }
  }
  return false;
}

}  // namespace ramify::rules

#include "rules/analyse/writes.hpp"

#include <algorithm>

namespace ramify::rules {
namespace {

bool always_fits(const Variable& variable) { return !variable.type.is_number() && !variable.type.is(Kind::cell); }

/// Whether the value is within the variable's type whichever element it goes to, given that all of them are.
bool fits(const Variable& variable, std::size_t slot, const Expr& value) {
  if (always_fits(variable) || variable.size() == 0) return true;
  if (!variable.has_one_range()) return false;
  const auto within = [&](Int low, Int high) {
    return variable.ranges[0].low <= low && high <= variable.ranges[0].high;
  };
  if (value.op == Op::read) return value.slot == slot;
  if (value.op == Op::choose) return fits(variable, slot, value.args[1]) && fits(variable, slot, value.args[2]);
  if (!variable.type.is_number()) return false;
  if (value.op == Op::modulo && value.args[1].is_constant()) {
    return value.args[1].value.number() > 0 && within(0, value.args[1].value.number() - 1);
  }
  return value.is_constant() && within(value.value.number(), value.value.number());
}

struct Tally {
  std::size_t count = 0;
  bool unfit = false;
};

void note(const Model& model, const std::vector<Statement>& body, std::size_t times, std::vector<Writes>& writes,
          std::vector<Tally>& tallies) {
  for (const Statement& statement : body) {
    const bool swaps = statement.verb == Statement::Verb::swap;
    const std::size_t targets = (swaps ? 2U : 0U) + (statement.verb == Statement::Verb::assign ? 1U : 0U);
    for (std::size_t i = 0; i < targets; ++i) {
      const Expr& target = statement.args[i];
      const Expr& value = statement.args[1 - i];
      if (target.op != Op::read) continue;
      if (!swaps || value.op != Op::read || value.slot != target.slot) writes[target.slot].only_permutes = false;
      tallies[target.slot].count += times;
      if (!fits(model.variables[target.slot], target.slot, value)) tallies[target.slot].unfit = true;
    }
    for (const auto& inner : statement.bodies) {
      note(model, inner, statement.verb == Statement::Verb::loop ? 2 : times, writes, tallies);
    }
  }
}

}  // namespace

std::vector<Writes> writes_of(const Model& model, const Rule& rule) {
  std::vector<Writes> writes(model.variables.size());
  std::vector<Tally> tallies(model.variables.size());
  note(model, rule.body, 1, writes, tallies);
  // A variable's only write is final, so what is outside the type there stays outside, unless it is rejected.
  for (std::size_t i = 0; i < writes.size(); ++i)
    writes[i].may_stray = tallies[i].unfit && (tallies[i].count > 1 || rule.may_reject());
  return writes;
}

}  // namespace ramify::rules

#include "ground/operators.hpp"

#include <algorithm>
#include <mutex>
#include <span>

#include "ground/symbolic.hpp"
#include "rules/analyse/writes.hpp"
#include "rules/program.hpp"

namespace ramify::rules {
namespace {

constexpr std::size_t most_operators = 20'000;

std::vector<std::vector<Condition>> cases_of(Symbolic& symbolic, const Expr& condition) {
  std::vector<std::vector<Condition>> found;
  symbolic.for_each_case(condition, [&] { found.push_back(symbolic.cases().conditions()); });
  return found;
}

class OperatorFinder {
 public:
  OperatorFinder(const Model& model, Allowance allowance)
      : model_(model),
        symbolic_(model, allowance),
        cases_(symbolic_.cases()),
        board_places_(model.board.cells().places()) {
    for (const Rule& rule : model.rules) writes_.push_back(writes_of(model, rule));
  }

  Operators find(std::size_t most) {
    Operators found;
    symbolic_.for_each_move([&](const Symbolic::Made& made) {
      std::vector<Change> changes = changes_of(made);
      if (!cases_.is_possible()) return;
      Operator move{cases_.conditions(), {}, made.cost, made.again};
      for (const Change& change : changes) {
        if (auto effect = effect_of(change)) move.effects.push_back(std::move(*effect));
      }
      check_distinct(made);
      if (found.moves.size() == most) throw TooHard();
      found.moves.push_back(std::move(move));
    });
    found.vars = cases_.vars();
    return found;
  }

  Counted find_counted(std::size_t most) {
    Counted found;
    cases_.relax(found);
    symbolic_.fill_in_order();
    found.goals = cases_of(symbolic_, model_.goal.value());
    found.operators = find(most);
    return found;
  }

 private:
  struct Change {
    std::size_t var;
    Term value;
  };

  /// Splits the case until each new value depends on one var at most.
  std::vector<Change> changes_of(const Symbolic::Made& made) {
    const std::vector<Term>& before = cases_.unknown_position();
    std::vector<Change> changes;
    const auto note = [&](std::size_t var, const Term& old, const Term& value) {
      if (value != old)
        changes.push_back({var, value->form == TermNode::Form::table ? value : known(cases_.settle(value))});
    };
    for (std::size_t field = 0; field + 1 < before.size(); ++field) {
      if (before[field]->form != TermNode::Form::cells) {
        note(cases_.first_var(field), before[field], made.next[field]);
      } else if (before[field] != made.next[field]) {
        const std::vector<Term> bits = symbolic_.bits_of(made.next[field]);
        for (std::size_t i = 0; i < board_places_.size(); ++i) {
          note(cases_.first_var(field) + i, before[field]->parts[board_places_[i]], bits[board_places_[i]]);
        }
      }
    }
    note(cases_.vars().size() - 1, before.back(), made.next.back());
    return changes;
  }

  std::uint8_t code_of(const GroundVariable& var, const Value& value) const {
    std::uint64_t code = SIZE_MAX;
    if (value.is_number()) {
      const Int low = var.variable == GroundVariable::mover ? 0 : model_.variables[var.variable].low;
      code = static_cast<std::uint64_t>(value.number()) - static_cast<std::uint64_t>(low);
    } else if (model_.board.contains(value.point())) {
      code = model_.board.place(value.point());
    }
    if (code >= var.codes.size() || !var.codes[code]) throw Fault("a value leaves its type");
    return static_cast<std::uint8_t>(code);
  }

  std::optional<Effect> effect_of(const Change& change) const {
    const GroundVariable& var = cases_.vars()[change.var];
    const Term value = cases_.simplify(change.value);
    if (is_known(value)) {
      const std::uint8_t code = code_of(var, value->values[0]);
      if (cases_.allowed(change.var) == ValueSet().set(code)) return std::nullopt;
      return Effect{change.var, std::nullopt, {code}};
    }
    Effect effect{change.var, value->var, std::vector<std::uint8_t>(value->values.size())};
    bool changes = value->var != change.var;
    for (std::size_t code = 0; code < effect.codes.size(); ++code) {
      if (!cases_.allowed(value->var)[code]) continue;
      effect.codes[code] = code_of(var, value->values[code]);
      changes = changes || effect.codes[code] != code;
    }
    return changes ? std::optional(std::move(effect)) : std::nullopt;
  }

  void check_distinct(const Symbolic::Made& made) {
    for (std::size_t slot = 0; slot < model_.variables.size(); ++slot) {
      const Variable& variable = model_.variables[slot];
      if (!variable.distinct || writes_[made.rule][slot].only_permutes) continue;
      const auto elements = [&](const std::vector<Term>& position) {
        return std::span(position).subspan(variable.first, variable.size());
      };
      if (std::ranges::is_permutation(elements(made.next), elements(cases_.unknown_position()))) continue;
      for (std::size_t j = variable.first + 1; j < variable.first + variable.size(); ++j) {
        for (std::size_t i = variable.first; i < j; ++i) check_apart(made, i, j);
      }
    }
  }

  void check_apart(const Symbolic::Made& made, std::size_t i, std::size_t j) {
    const std::vector<Term>& before = cases_.unknown_position();
    const auto rule_out = [&](const auto& clashes) {
      cases_.each([&] {
        if (clashes() && cases_.is_possible()) throw TooHard();
      });
    };
    cases_.spend(1);
    if (before[i] == made.next[i] && before[j] == made.next[j]) return;
    if (before[i]->form != TermNode::Form::cells) {
      rule_out([&] {
        const Value first = cases_.settle(made.next[i]);
        return cases_.settle(made.next[j]) == first;
      });
      return;
    }
    const std::vector<Term> a = symbolic_.bits_of(made.next[i]);
    const std::vector<Term> b = symbolic_.bits_of(made.next[j]);
    for (const std::size_t place : board_places_) {
      if (a[place] == before[i]->parts[place] && b[place] == before[j]->parts[place]) continue;
      rule_out([&] { return cases_.settle(a[place]).truth() && cases_.settle(b[place]).truth(); });
    }
  }

  const Model& model_;
  Symbolic symbolic_;
  Cases& cases_;
  std::vector<std::size_t> board_places_;
  std::vector<std::vector<Writes>> writes_;
};

}  // namespace

std::optional<Operators> find_operators(const Model& model, Allowance allowance) {
  try {
    return OperatorFinder(model, allowance).find(most_operators);
  } catch (const TooHard&) {
    return std::nullopt;
  }
}

std::optional<Counted> find_counted_operators(const Model& model, std::size_t most, Allowance allowance) {
  try {
    return OperatorFinder(model, allowance).find_counted(most);
  } catch (const TooHard&) {
    return std::nullopt;
  }
}

std::optional<std::vector<std::vector<Condition>>> find_cases(const Model& model, const Expr& condition,
                                                              Allowance allowance) {
  try {
    Symbolic symbolic(model, allowance);
    return cases_of(symbolic, condition);
  } catch (const TooHard&) {
    return std::nullopt;
  }
}

const Operators* operators_of(const Program& program, Allowance allowance) {
  struct Found {
    explicit Found(const Program& /*program*/) {}
    std::mutex mutex;
    std::optional<Operators> operators;
    std::uint64_t steps = 0;  ///< That the last try took, or needed at least.
    bool ended = false;
  };
  auto& found = program.derived<Found>();
  const std::scoped_lock lock(found.mutex);
  if (!found.ended && allowance.steps >= found.steps) {
    std::uint64_t spent = 0;
    found.operators = find_operators(program.model(), {allowance.steps, allowance.meter, &spent});
    found.steps = spent;
    found.ended = spent <= allowance.steps;
  }
  if (allowance.spent != nullptr) *allowance.spent += found.steps;
  return found.operators && found.steps <= allowance.steps ? &*found.operators : nullptr;
}

}  // namespace ramify::rules

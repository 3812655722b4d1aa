#include "ground/progress.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "ground/pace.hpp"
#include "ground/symbolic.hpp"

namespace ramify::rules {
namespace {

constexpr std::uint64_t proof_steps = 1'000'000;

/// Equal for terms that are built alike.
std::string signature(const Term& term) {
  std::string text = std::to_string(static_cast<int>(term->form)) + '@' + std::to_string(term->var) + '(';
  for (const Value& value : term->values) text += std::to_string(value.number()) + ',';
  for (const Term& part : term->parts) {
    text += signature(part);
    if (text.size() > 10'000) throw TooHard();
  }
  return text + ')';
}

/// A sum in which like terms cancel, so that a difference need not ask about the cells that did not change.
class Linear {
 public:
  void add(Int factor, const Term& term) {
    if (term->form == Form::sum) {
      for (std::size_t i = 0; i < term->parts.size(); ++i) add(factor * term->values[i].number(), term->parts[i]);
      return;
    }
    const auto part = parts_.try_emplace(signature(term), Part{0, term}).first;
    part->second.factor += factor;
    if (part->second.factor == 0) parts_.erase(part);
  }

  Int settle(Cases& cases) const {
    Int total = 0;
    for (const auto& [name, part] : parts_) {
      Int product = 0;
      if (__builtin_mul_overflow(part.factor, cases.settle(part.term).number(), &product) ||
          __builtin_add_overflow(total, product, &total)) {
        throw TooHard();
      }
    }
    return total;
  }

  /// Whether fixing this sum's value fixes the other's: apart from constants, they are in proportion.
  bool determines(Linear other) const {
    Linear own = *this;
    for (Linear* sum : {&own, &other})
      std::erase_if(sum->parts_, [](const auto& part) { return is_known(part.second.term); });
    if (own.parts_.empty() || own.parts_.size() != other.parts_.size()) return false;
    const Int own_unit = own.parts_.begin()->second.factor;
    const Int other_unit = other.parts_.begin()->second.factor;
    return std::ranges::equal(own.parts_, other.parts_, [&](const auto& a, const auto& b) {
      __extension__ using Wide = __int128;
      return a.first == b.first && Wide{a.second.factor} * other_unit == Wide{b.second.factor} * own_unit;
    });
  }

 private:
  struct Part {
    Int factor;
    Term term;
  };

  std::map<std::string, Part> parts_;
};

/// Whether the equation sets a multiple of progress equal to a constant.
bool equates_progress(const Model& model, Symbolic& symbolic, const Expr& equation) {
  if (!equation.args[0].type.is_number()) return false;
  const std::vector<Term>& position = symbolic.cases().unknown_position();
  std::size_t cases = 0;
  bool equates = false;
  symbolic.cases().each([&] {
    Linear difference;
    difference.add(1, symbolic.evaluate(position, equation.args[0]));
    difference.add(-1, symbolic.evaluate(position, equation.args[1]));
    Linear progress;
    progress.add(1, symbolic.evaluate(position, *model.hints.progress));
    equates = ++cases == 1 && difference.determines(progress);
  });
  return equates;
}

bool goal_fixes_progress(const Model& model, Symbolic& symbolic) {
  for (const Expr* equation : goal_equations(model)) {
    if (equates_progress(model, symbolic, *equation)) return true;
  }
  Cases& cases = symbolic.cases();
  std::set<Int> values;
  cases.each([&] {
    if (!symbolic.assume(*model.goal)) return;
    values.insert(cases.settle(symbolic.evaluate(cases.unknown_position(), *model.hints.progress)).number());
    if (values.size() > 1) throw TooHard();
  });
  return true;
}

}  // namespace

ProgressProof prove_progress(const Model& model) {
  ProgressProof proof;
  if (!model.hints.progress || !model.goal) return proof;
  std::uint64_t spent = 0;
  try {
    const bool is_doubtful = was_wasted(Analysis::progress_proof, model);
    Symbolic symbolic(model, {is_doubtful ? proof_steps / 20 : proof_steps, nullptr, &spent});
    Cases& cases = symbolic.cases();
    std::set<std::pair<Int, Int>> gains_and_costs;
    symbolic.for_each_move([&](const Symbolic::Made& made) {
      Linear gain;
      gain.add(1, symbolic.evaluate(made.next, *model.hints.progress));
      gain.add(-1, symbolic.evaluate(cases.unknown_position(), *model.hints.progress));
      cases.spend(cases.vars().size());
      const Int amount = gain.settle(cases);
      if (cases.is_possible()) gains_and_costs.emplace(amount, made.cost);
    });
    proof.rises = gains_and_costs.empty() || gains_and_costs.begin()->first > 0;
    proof.equal_solutions = proof.rises && gains_and_costs.size() <= 1 && goal_fixes_progress(model, symbolic);
  } catch (const TooHard&) {
    // Only where the form of the moves tells the search as much.
    if (spent > proof_steps && !proof.rises && steps_by_one(model)) note_wasted(Analysis::progress_proof, model);
    return proof;
  }
  return proof;
}

}  // namespace ramify::rules

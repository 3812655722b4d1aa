// Values that depend on a position which is only partly known, and the case splits that settle them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "ground/operators.hpp"

namespace ramify::rules {

struct TermNode;
using Term = std::shared_ptr<const TermNode>;

struct TermNode {
  enum class Form : std::uint8_t {
    known,        ///< values[0]
    table,        ///< values[the var's code]
    negation,     ///< Of parts[0].
    conjunction,  ///< Of the parts.
    sum,          ///< Of each part times its factor, values[i].
    cells,        ///< A truth value for each place.
    list,
  };

  Form form;
  std::vector<Value> values;
  std::size_t var = 0;
  std::vector<Term> parts;
  std::size_t depth = 0;
  std::optional<ValueSet> ones = std::nullopt;  ///< For a table of 0s and 1s: the codes of the 1s.
};

using Form = TermNode::Form;

Term known(Value value);
Term truth(bool holds);
Term compound(TermNode::Form form, std::vector<Term> parts, std::vector<Value> values = {});
inline bool is_known(const Term& term) { return term->form == TermNode::Form::known; }

/// That one number is below another, or at most equal to it. Both are tables.
struct Order {
  Term low;
  Term high;
  bool strict;

  bool holds(Int a, Int b) const { return strict ? a < b : a <= b; }
};

/// What is assumed of each var in the case being followed.
class Cases {
 public:
  /// Throws `TooHard` if the model has a var with too many values.
  Cases(const Model& model, Allowance allowance);

  const std::vector<GroundVariable>& vars() const { return vars_; }
  const ValueSet& allowed(std::size_t var) const { return allowed_[var]; }
  /// A set's vars follow its first, one for each cell of the board.
  std::size_t first_var(std::size_t field) const { return first_var_[field]; }
  /// Every position: a term for each field, and then one for the mover.
  const std::vector<Term>& unknown_position() const { return position_; }

  /// Runs `work` once for each way in which the splits that it causes can go. Calls may nest. A fault in a
  /// case that can arise is `TooHard`.
  void each(const std::function<void()>& work);
  /// The term's value, splitting the case as far as it takes.
  Value settle(const Term& term);
  /// Narrows the case, and splits it only if it must, until the truth value is as wanted. False if it cannot be.
  bool assume(const Term& term, bool wanted);
  /// Narrows and splits the case until all the orders hold in it. False if they cannot.
  bool impose(const std::vector<Order>& orders);
  /// A known term if this case decides the table, else the term itself.
  Term simplify(const Term& term) const;
  Term tabulate(std::size_t var, const std::function<Value(std::size_t)>& value_of);
  /// Whether a var's own term has this value. Null for any other term. A search for a piece asks this most.
  Term equate(const Term& term, const Value& value);
  Term negate(const Term& term);
  Term conjoin(const Term& a, const Term& b) const;

  /// What an expression came to, kept for as long as the case only narrows.
  Term recall(const Expr& expr) const;
  void remember(const Expr& expr, Term term);

  /// From now on the first long sum is not split, but taken for one more var, and a case that faults is only noted.
  void relax(Counted& notes) { notes_ = &notes; }

  /// False only if `distinct` rules this case out.
  bool is_possible();
  std::vector<Condition> conditions() const;
  void spend(std::uint64_t steps) { left_.spend(steps); }

 private:
  struct Split {
    std::size_t taken;
    std::size_t ways;
  };

  Term add_var(GroundVariable var, const std::function<Value(std::size_t)>& value_of);
  Term add_element(std::size_t slot, std::size_t element);
  Term table_of(std::size_t var, const ValueSet& codes, const std::function<Value(std::size_t)>& value_of);
  Value settle_table(const TermNode& table);
  /// None unless it is the sum that has a var.
  std::optional<Value> settle_count(const TermNode& sum);
  /// Which of so many ways this case takes at its next split.
  std::size_t take_way(std::size_t ways);
  void restrict_to(std::size_t var, const ValueSet& codes);
  /// The least and the greatest number that the table can be in this case.
  Range range_of(const TermNode& table) const;
  /// Drops the codes whose number in the table does not fit. False if none is left.
  bool narrow(const TermNode& table, const std::function<bool(Int)>& fits);
  /// The codes that the elements of a distinct array are known to hold. None if two hold the same.
  std::optional<ValueSet> pinned(const Variable& variable) const;
  bool sets_overlap(std::size_t slot) const;

  const Model& model_;
  Allowance left_;
  std::vector<GroundVariable> vars_;
  std::vector<std::size_t> first_var_;  ///< By field.
  std::vector<Term> position_;
  std::vector<Term> own_terms_;  ///< By var.
  std::map<std::pair<std::size_t, Int>, Term> equations_;
  std::vector<ValueSet> allowed_;
  std::vector<std::pair<std::size_t, ValueSet>> trail_;  ///< What to restore in `allowed_`.
  std::vector<Split>* splits_ = nullptr;
  std::size_t next_split_ = 0;
  std::unordered_map<const Expr*, Term> recalled_;
  std::vector<std::pair<const Expr*, std::size_t>> remembered_;  ///< Each with the trail's size then.
  Counted* notes_ = nullptr;
  Term count_;
};

}  // namespace ramify::rules

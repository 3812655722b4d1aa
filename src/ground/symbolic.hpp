// Runs the rules on a position that is unknown, splitting into cases only where they ask about it.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "ground/terms.hpp"

namespace ramify::rules {

/// Throws `TooHard`.
class Symbolic {
 public:
  Symbolic(const Model& model, Allowance allowance);

  struct Made {
    std::size_t rule = 0;
    std::vector<Term> next;  ///< As `Cases::unknown_position`.
    Int cost = 1;
    bool again = false;
  };

  Cases& cases() { return cases_; }
  /// From now on a `fill` takes the first of what is left, which it says is as good as any.
  void fill_in_order() { fills_in_order_ = true; }
  /// Calls `visit` within each case in which a move is legal. It does not check the types of `next`.
  void for_each_move(const std::function<void(const Made&)>& visit);
  /// Only within `Cases::each`.
  Term evaluate(const std::vector<Term>& position, const Expr& expr);
  /// Narrows and splits the case until the condition holds in it. False if it cannot. Only within `Cases::each`.
  bool assume(const Expr& condition);
  /// Calls `visit` within cases that together are those in which the condition holds. They may overlap.
  void for_each_case(const Expr& condition, const std::function<void()>& visit);
  /// A set as a truth value for each place.
  std::vector<Term> bits_of(const Term& set);

 private:
  using Items = std::function<bool(const Term& when)>;

  Term evaluate(const Expr& expr);
  Term evaluate_afresh(const Expr& expr);
  bool holds(const Expr& expr) { return cases_.settle(evaluate(expr)).truth(); }
  Term& local(std::size_t slot);
  /// Comparisons of two elements are left in `pending`, to be imposed together before any other test.
  bool assume(const Expr& expr, bool wanted, std::vector<Order>& pending);
  /// For `all` that is to hold, or `any` that is to fail.
  bool assume_each(const Expr& expr, bool wanted, std::vector<Order>& pending);
  std::vector<Term> arguments(const Expr& expr);
  Term call(const Expr& expr);
  Term operate(const Expr& expr);
  Term operate(const Expr& expr, std::vector<Term> args);
  Term compare_lists(const Expr& equal, const Term& a, const Term& b);
  Term is_member(const Expr& member, const Term& item, const Term& list);
  /// Null unless it only asks whether a count is 0.
  Term compare_count(const Expr& expr, const std::vector<Term>& args);
  Term tabulate(const Expr& expr, std::vector<Term> args);
  Term operate_on_lists(const Expr& expr, const std::vector<Term>& args);
  Term operate_on_sets(const Expr& expr, const std::vector<Term>& args);
  Term combine_sets(const Expr& expr, const std::vector<Term>& args);
  Term add(const Term& a, Int factor, const Term& b);
  Term disjoin(const Term& a, const Term& b);
  Term reduce(const Expr& expr);
  Term accumulate(const Expr& expr);
  bool run_clauses(const Expr& expr, std::size_t clause, const Term& when, bool lazily, const Items& body);
  /// Binds each possible item, and passes `body` the condition for its being in the domain.
  bool for_each(const Expr& items, std::size_t slot, const Items& body);
  bool for_each(const Expr& each, const Items& body) { return for_each(each.args[0], each.slot, body); }

  void bind(std::size_t bound, Made& made, const std::function<void(const Made&)>& visit);
  Flow run(const std::vector<Statement>& body, Made& made);
  Flow run(const Statement& statement, Made& made);
  Term& target(const Expr& expr, Made& made);

  const Model& model_;
  Cases cases_;
  const std::vector<Term>* position_ = nullptr;
  std::vector<Term> locals_;
  bool fills_in_order_ = false;
};

}  // namespace ramify::rules

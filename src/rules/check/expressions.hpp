// Type-checks expressions and folds their constants. The members are in expressions.cpp (names, lists and
// loops), operators.cpp and calls.cpp.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/check/scope.hpp"
#include "rules/interpret/evaluator.hpp"
#include "rules/model/model.hpp"

namespace ramify::rules {

inline constexpr Type integer_type{Kind::integer};
inline constexpr Type boolean_type{Kind::boolean};
inline constexpr Type cell_type{Kind::cell};
inline constexpr Type direction_type{Kind::direction};
inline constexpr Type cells_type{Kind::cells};

/// The type that values of both have, if there is one.
std::optional<Type> unify(Type a, Type b);

/// The expressions as a vector, moved and not copied.
template <class... Exprs>
std::vector<Expr> operands(Exprs... exprs) {
  std::vector<Expr> all;
  (all.push_back(std::move(exprs)), ...);
  return all;
}

class ExpressionChecker {
 public:
  explicit ExpressionChecker(Model& model);

  Scope& scope() { return scope_; }
  Evaluator& evaluator() { return evaluator_; }

  Expr check(const Node& node);
  /// `what` names the expression in the error if its type is another.
  Expr check(const Node& node, Type wanted, std::string_view what);
  void require(const Expr& expr, Type wanted, std::string_view what) const;
  /// Throws if the expression depends on the position.
  Value constant_value(const Expr& expr, std::string_view what);
  /// An `each`. Its name stays bound until the caller drops it.
  Expr bind(const Node& binding);
  /// A comprehension's loops and conditions. Their names stay bound likewise.
  std::vector<Expr> clauses(const Node& comprehension);
  std::vector<Expr> text(const Node& node);
  Expr binary(const Node& sign, Expr left, Expr right);
  /// What can be checked of a function before its arguments' types are known.
  void check_function(const Global& function);

  static Expr constant(Value value, Type type, Place place, bool from_level = false);
  /// A node, folded if it can be.
  Expr make(Op op, Type type, Place place, std::vector<Expr> args, std::size_t slot = 0);
  Int intern(const std::string& text);

 private:
  struct Loop {
    Expr item;
    std::vector<Expr> clauses;
  };

  // expressions.cpp
  Expr dispatch(const Node& node);
  Expr fold(Expr expr);
  Expr number(const Node& node) const;
  Expr name(const Node& node);
  std::optional<Expr> built_in_name(const Node& node);
  [[noreturn]] void fail_unknown(const Node& node) const;
  void check_names(const Node& node);
  void need_board(Place place) const;
  const Variable* array_named(const Node& node);
  Expr read(const Variable& variable, Expr element, Place place);
  Expr index(const Node& node);
  Expr list(const Node& node);
  Expr set(const Node& node);
  Expr comprehension(const Node& node);
  Expr each(Expr domain, const std::string& name);
  /// Over a comprehension, an array, a list or a set. Its locals stay bound until `reduce`.
  Loop loop_over(const Node& node);
  Expr reduce(Reduction reduction, Type type, Place place, Loop loop);

  // operators.cpp
  Expr unary(const Node& node);
  Expr operation(const Node& node);
  Expr comparison(const Node& node);
  Expr compare(const Node& sign, Expr left, Expr right);
  Expr logic(Op op, Place place, std::vector<Expr> parts);
  Expr conditional(const Node& node);
  Expr reversed(Expr direction);
  Expr between(const Expr& to, const Expr& from, Place place);

  // calls.cpp
  Expr call(const Node& node);
  Expr call_function(const Node& node, const Global& function);
  std::size_t instantiate(const Global& function, const std::vector<Type>& types);
  std::optional<Expr> call_plain(const Node& node);
  Expr call_reduction(const Node& node);
  Expr call_extreme(const Node& node);
  Expr call_find(const Node& node);
  Expr call_on_collection(const Node& node);
  Expr symbols(const Expr& cells, Place place);
  Expr call_subsets(const Node& node);
  static std::vector<std::string> built_in_functions();

  Model& model_;
  Scope scope_;
  Evaluator evaluator_;
  std::map<std::string, Int> interned_;
  std::map<std::pair<const Node*, std::vector<Type>>, std::size_t> instances_;
  std::vector<std::size_t> function_depths_;
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;  ///< Reached so far in the function being checked, counting those it calls.
};

}  // namespace ramify::rules

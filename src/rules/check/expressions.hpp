// Type-checks expressions and folds their constants. The members are spread over files by what they check.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/check/library.hpp"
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

/// The checker's own work is past a limit. Unlike other faults, it is not put off until the expression is needed.
class PastLimit : public Fault {
 public:
  using Fault::Fault;
};

/// The board is not declared yet.
class NeedsBoard : public Fault {
 public:
  using Fault::Fault;
};

/// Says where a `def` was called from, once however deep the calls go. Only within a handler.
[[noreturn]] void rethrow_from_call(const Model& model, const Node& call);
void need_arguments(const Node& call, std::size_t count);
/// Whether a `def` is called as a statement, and has no value.
bool is_procedure(const Node& definition);

/// An expression that binds locals uses the slots that were free when it was checked. So a checked expression may
/// only be put under a new loop or `let` if it was checked while that one's local was bound.
class ExpressionChecker {
 public:
  struct Loop {
    Expr item;
    std::vector<Expr> clauses;
  };

  /// Counts one level of nesting while it lives, so that no later pass can run out of stack.
  class Level {
   public:
    Level(ExpressionChecker& checker, Place place);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --checker_.depth_; }

   private:
    ExpressionChecker& checker_;
  };

  explicit ExpressionChecker(Model& model);

  Model& model() { return model_; }
  Scope& scope() { return scope_; }
  Evaluator& evaluator() { return evaluator_; }
  Library& library() { return library_; }

  Expr check(const Node& node);
  /// `what` names the expression in the error if its type is another.
  Expr check(const Node& node, Type wanted, std::string_view what);
  void require(const Expr& expr, Type wanted, std::string_view what) const;
  void need_board(Place place) const;
  /// Throws if the expression depends on the position.
  Value constant_value(const Expr& expr, std::string_view what);
  /// An `each`. Its name stays bound until the caller drops it.
  Expr bind(const Node& binding);
  Expr each(Expr domain, const std::string& name);
  /// A comprehension's loops and conditions. Their names stay bound likewise.
  std::vector<Expr> clauses(const Node& comprehension);
  std::vector<Expr> text(const Node& node);
  /// What can be checked of a function before its arguments' types are known.
  void check_function(const Global& function);
  /// The value of an expression, or of a block that returns one.
  Expr function_body(const Node& body);

  static Expr constant(Value value, Type type, Place place, bool from_level = false);
  static Expr integer(Int value, Place place, bool from_level = false) {
    return constant(value, {}, place, from_level);
  }
  /// A node, folded if it can be.
  Expr make(Op op, Type type, Place place, std::vector<Expr> args, std::size_t slot = 0);
  /// The same, in the place of its first operand.
  template <class... Rest>
  Expr build(Op op, Type type, Expr first, Rest... rest) {
    const Place place = first.place;
    return make(op, type, place, operands(std::move(first), std::move(rest)...));
  }
  Expr binary(const Node& sign, Expr left, Expr right);
  Expr logic(Op op, Place place, std::vector<Expr> parts);
  /// Drops the loop's locals.
  Expr reduce(Reduction reduction, Type type, Place place, Loop loop);
  /// These leave out a term of 0 and a factor of 1.
  Expr plus(Expr a, Expr b);
  Expr times(Expr a, Int factor, bool from_level);
  /// The number, or a fault with that cause if the condition is false.
  Expr ensure(Expr condition, Expr number, const std::string& cause, Place place);
  /// Of a list or a set.
  Expr length(Expr collection);
  /// Counts against the limit on steps, since copies of copies double in size.
  Expr copy(const Expr& expr);
  /// A call of a new function with that body, which may then stand under any locals.
  Expr apart(Expr body);
  /// A string as the list of its characters. Anything else stays as it is.
  Expr listed(Expr expr);
  Int intern(const std::string& text);
  /// The directions across a cell's sides, or those across its corners and edges.
  Expr directions(bool orthogonal, Place place) const;

 private:
  // building.cpp
  Expr fold(Expr expr);
  Value characters_of(std::size_t string);
  void list_characters();

  // names.cpp
  Expr name(const Node& node);
  std::optional<Expr> built_in_name(const Node& node);
  static std::vector<std::string> built_in_names();
  [[noreturn]] void fail_unknown(const Node& node) const;

  // expressions.cpp
  Expr dispatch(const Node& node);
  Expr number(const Node& node) const;
  Expr field(const Node& node);
  Expr index(const Node& node);
  Expr list(const Node& node);
  Expr set(const Node& node);
  Expr comprehension(const Node& node);
  /// Over a comprehension, an array, a list or a set. Its locals stay bound until `reduce`.
  Loop loop_over(const Node& node);

  // operators.cpp
  Expr unary(const Node& node);
  Expr operation(const Node& node);
  Expr comparison(const Node& node);
  Expr compare(const Node& sign, Expr left, Expr right);
  Expr conditional(const Node& node);
  Expr choose(Expr condition, Expr chosen, Expr otherwise, Place place);
  Expr reversed(Expr direction);
  Expr between(const Expr& to, const Expr& from, Place place);

  // calls.cpp
  Expr call(const Node& node);
  std::optional<Expr> call_plain(const Node& node);
  Expr call_reduction(const Node& node);
  Expr call_extreme(const Node& node);
  Expr call_argument_of_extreme(const Node& node);
  Expr call_find(const Node& node);
  Expr call_first(const Node& node);
  Expr call_on_collection(const Node& node);
  Expr size_of(const Node& node, std::string_view word);
  Expr indices(const Node& node);
  Expr call_on_cell(const Node& node);
  Expr symbols(const Expr& cells, Place place);
  Expr call_subsets(const Node& node);
  static std::vector<std::string> built_in_functions();

  // functions.cpp
  void check_names(const Node& node);
  Expr call_function(const Node& node, const Global& function);
  std::size_t instantiate(const Global& function, const std::vector<Type>& types);
  Expr returned(std::span<const Node> lines, Place end);
  Expr returned_by_branch(std::span<const Node> parts, std::span<const Node> rest, Place end);

  Model& model_;
  Scope scope_;
  Evaluator evaluator_;
  Library library_;
  std::map<std::string, Int> interned_;
  std::optional<std::size_t> characters_;  ///< The function that gives each string's, once one is needed.
  std::map<std::pair<const Node*, std::vector<Type>>, std::size_t> instances_;
  std::map<std::size_t, std::size_t> function_depths_;
  std::size_t depth_ = 0;
  std::size_t deepest_ = 0;  ///< Reached so far in the function being checked, counting those it calls.
};

}  // namespace ramify::rules

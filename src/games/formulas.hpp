// Runs the rules on a position of formulas. Where `rules::Symbolic` splits into cases at every test, this keeps tests
// as gates, so it can read an ending or a count that looks at the whole board.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <variant>
#include <vector>

#include "games/circuit.hpp"

namespace ramify::games {

using CellLiterals = std::vector<Literal>;  ///< By place.

/// A known value, a number or a truth, a set, or a list.
struct Formula : std::variant<rules::Value, Sum, CellLiterals, std::vector<Formula>> {
  using variant::variant;
};

/// Throws `TooHard`.
class Formulas {
 public:
  Formulas(const rules::Model& model, rules::Allowance allowance) : circuit(allowance), model_(model) {}

  Circuit circuit;
  std::vector<Formula> fields;  ///< The position, as in `rules::Position`.
  int mover = 0;
  /// The inputs that a case has been split on.
  std::set<std::size_t> tested;

  /// Every position within the types: each number, and each cell of a set, is an input.
  std::vector<Formula> any_position();

  /// Runs `work` once for each way in which the splits that it causes can go. Outside it, a split is `TooHard`.
  /// A case in which the rules are sure to fault is dropped.
  void for_each_case(const std::function<void()>& work);
  /// Splits into the legal moves of the rule, and binds one. False in a case that has none.
  bool choose_move(const rules::Rule& rule);
  /// Makes that move on `fields`.
  rules::Flow run(const std::vector<rules::Statement>& body, bool& again);
  Literal has_move();

  Formula evaluate(const rules::Expr& expr);
  Sum number(const rules::Expr& expr) { return number(evaluate(expr)); }
  /// None if that needs a split.
  std::optional<Sum> try_number(const rules::Expr& expr);
  Literal truth(const rules::Expr& expr) { return circuit.positive(number(expr)); }
  Sum number(const Formula& formula) const;
  CellLiterals cells(const Formula& formula) const;
  bool assume(Literal literal);

 private:
  struct Item {
    Formula value;
    Literal when;
  };

  std::size_t split(std::size_t ways);
  bool decide(Literal literal);
  rules::Value settle(const Formula& formula);
  Formula& target(const rules::Expr& expr);
  Formula& local(std::size_t slot);
  std::vector<Item> items(const rules::Expr& each);
  /// Runs work that matters only where the literal holds.
  static void under(Literal when, const std::function<void()>& work);
  void run_clauses(std::span<const rules::Expr> clauses, Literal when, const std::function<void(Literal)>& body);
  Formula logic(const rules::Expr& expr);
  Formula choose(const rules::Expr& expr);
  Formula reduce(const rules::Expr& expr);
  Formula operate(const rules::Expr& expr, const std::vector<Formula>& args);
  std::optional<Formula> operate_on_numbers(rules::Op op, const std::vector<Formula>& args);
  std::optional<Formula> operate_on_sets(rules::Op op, const std::vector<Formula>& args);
  CellLiterals combine(rules::Op op, CellLiterals a, const CellLiterals& b);
  Literal has_line(const CellLiterals& set, Int length);
  CellLiterals flood(const std::vector<Formula>& args);
  Literal at(const CellLiterals& set, rules::Point cell) const;
  rules::Flow run(const rules::Statement& statement, bool& again);

  const rules::Model& model_;
  std::vector<Formula> locals_;
  std::vector<std::pair<std::size_t, std::size_t>> splits_;  ///< The way taken, and how many there are.
  std::optional<std::size_t> next_split_;
};

}  // namespace ramify::games

// From a file's text to its checked model.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/check/expressions.hpp"
#include "rules/model/model.hpp"

namespace ramify::rules {

/// Fills in a model that has only its source. Throws `Fault`, or `InputError` for a bad setting.
void check_model(Model& model, const std::map<std::string, std::string>& settings);

// These check one declaration, and add it to the checker's model.
void check_board(ExpressionChecker& checker, const Node& call);
void check_wall(ExpressionChecker& checker, const Node& declaration);
void check_symmetry(ExpressionChecker& checker, const Node& name);
void check_state(ExpressionChecker& checker, const Node& declaration);
/// A `move` or a `fill`.
void check_rule(ExpressionChecker& checker, const Node& declaration);

/// Known before the board is checked, since it decides what the names of directions mean.
Geometry geometry_of(const std::vector<Node>& declarations);
/// A move's statements, with its parameters bound.
std::vector<Statement> check_body(ExpressionChecker& checker, const Node& block);

/// Adds the variable that sums the points, which stay within the range.
void add_points(ExpressionChecker& checker, Range range, Place place);
/// The same, unless there is one, with a wide range. Returns a read of it.
Expr read_points(ExpressionChecker& checker, Place place);
/// A's share of an amount that is the mover's, or the mover's share of one that is A's.
Expr for_mover(ExpressionChecker& checker, Expr amount);
/// Once all is declared: makes the endings and the bounds count the points.
void count_points(ExpressionChecker& checker);
/// Once all is declared: leaves no move where the goal holds.
void stop_at_goal(ExpressionChecker& checker);
/// Once all is declared: a puzzle with a `fill` is solved only when nothing is left to fill.
void require_filled(ExpressionChecker& checker);

/// A parameter's value from text as the user typed it. Throws `Fault`, without a place.
Value read_setting(const Model& model, ExpressionChecker& checker, std::string_view text, Type type);

}  // namespace ramify::rules

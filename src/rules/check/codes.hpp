// Finite types, whose values are kept as numbers from 0, and records, whose fields' codes are the digits of one.
#pragma once

#include <cstddef>

#include "rules/check/expressions.hpp"

namespace ramify::rules {

/// What follows a `:`, as the list or the set of its values. It is the whole board for `cell`.
Expr type_values(ExpressionChecker& checker, const Node& type);
/// The same, which must be constant and not empty.
Domain domain_of(ExpressionChecker& checker, const Expr& values);
Expr values_of(const Domain& domain, Place place);

/// A fault for a value outside the domain.
Expr encode(ExpressionChecker& checker, const Domain& domain, Expr value);
Expr decode(ExpressionChecker& checker, const Domain& domain, Expr code);

void check_record(ExpressionChecker& checker, const Node& declaration);
bool is_record(const Model& model, Type type);
Expr make_record(ExpressionChecker& checker, const Node& call, std::size_t enumeration);
Expr read_field(ExpressionChecker& checker, Expr record, const Node& field);
/// The record with one field changed.
Expr with_field(ExpressionChecker& checker, Expr record, const Node& field, Expr value);

}  // namespace ramify::rules

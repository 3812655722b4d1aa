// Builds checked expressions, for the hints that are derived.
#pragma once

#include <utility>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::games {

inline rules::Expr constant_expr(rules::Value value, rules::Kind kind = rules::Kind::integer) {
  rules::Expr expr;
  expr.type = {kind};
  expr.value = std::move(value);
  return expr;
}

/// A number, unless its type is then changed.
inline rules::Expr expr_of(rules::Op op, std::vector<rules::Expr> args, std::size_t slot = 0) {
  rules::Expr expr;
  expr.op = op;
  expr.slot = slot;
  expr.reads_position = op == rules::Op::read || op == rules::Op::mover || op == rules::Op::call;
  if (op == rules::Op::local) expr.lowest_local = slot;
  for (const rules::Expr& arg : args) {
    expr.reads_position = expr.reads_position || arg.reads_position;
    expr.from_level = expr.from_level || arg.from_level;
    expr.lowest_local = std::min(expr.lowest_local, arg.lowest_local);
  }
  expr.args = std::move(args);
  return expr;
}

inline rules::Expr with_type(rules::Type type, rules::Expr expr) {
  expr.type = type;
  return expr;
}

inline rules::Expr element_expr(const rules::Model& model, std::size_t variable, std::size_t element) {
  return with_type(model.variables[variable].type,
                   expr_of(rules::Op::read, {constant_expr(static_cast<rules::Int>(element))}, variable));
}

/// `a + factor * b`.
inline rules::Expr plus_expr(rules::Expr a, rules::Int factor, rules::Expr b) {
  if (factor != 1) b = expr_of(rules::Op::multiply, {constant_expr(factor), std::move(b)});
  return expr_of(rules::Op::add, {std::move(a), std::move(b)});
}

}  // namespace ramify::games

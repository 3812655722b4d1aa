// What each operator gives: an exact fraction wherever there is one. All of these throw `NoValue`.
#pragma once

#include <string>
#include <variant>

#include "expr/operators.hpp"
#include "expr/real.hpp"

namespace ramify::expr {

/// True and false are 1 and 0.
using Number = std::variant<mpq_class, Real>;

inline const mpq_class* exact(const Number& number) { return std::get_if<mpq_class>(&number); }
inline Real real(const Number& number) {
  return exact(number) != nullptr ? Real(*exact(number)) : std::get<Real>(number);
}

Number literal(std::string text);
Number calculate(Kind kind, const Number& operand);
Number calculate(Kind kind, const Number& left, const Number& right);

}  // namespace ramify::expr

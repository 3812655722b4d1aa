#include "expr/arithmetic.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <optional>

#include "support/text.hpp"

namespace ramify::expr {
namespace {

mpz_class raised(const mpz_class& base, unsigned long exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

mpq_class within_limit(mpq_class number) {
  static const mpz_class limit = raised(10, most_digits);
  if (mpz_cmpabs(number.get_num_mpz_t(), limit.get_mpz_t()) >= 0 || number.get_den() >= limit) fail_too_large();
  return number;
}

/// The whole root of a number that is not negative, if it has one.
std::optional<mpz_class> root_of(const mpz_class& number, const mpz_class& degree) {
  if (number <= 1) return number;
  mpz_class root;
  if (degree > mpz_sizeinbase(number.get_mpz_t(), 2) ||
      mpz_root(root.get_mpz_t(), number.get_mpz_t(), degree.get_ui()) == 0) {
    return std::nullopt;
  }
  return root;
}

/// The size is judged first, so that 9^9^9 is refused at once.
mpz_class whole_power(const mpz_class& base, const mpz_class& exponent) {
  if (base <= 1) return base;
  if (exponent * (mpz_sizeinbase(base.get_mpz_t(), 2) - 1) > 4 * most_digits) fail_too_large();
  return raised(base, exponent.get_ui());
}

/// Of the base's magnitude, for an exponent that is not 0.
std::optional<mpq_class> rational_power(const mpq_class& base, const mpq_class& exponent) {
  if (base == 0 && exponent < 0) throw NoValue("division by zero: zero has no negative power");
  const auto top = root_of(abs(base.get_num()), exponent.get_den());
  const auto bottom = root_of(base.get_den(), exponent.get_den());
  if (!top || !bottom) return std::nullopt;
  const mpz_class times = abs(exponent.get_num());
  const mpq_class result(whole_power(*top, times), whole_power(*bottom, times));
  return within_limit(exponent < 0 ? mpq_class(1 / result) : result);
}

/// 0 also if it cannot be told from zero.
int known_sign(const Number& number) { return exact(number) != nullptr ? sgn(*exact(number)) : real(number).sign(); }

Number negated(const Number& number) {
  return exact(number) != nullptr ? Number(mpq_class(-*exact(number))) : Number(-std::get<Real>(number));
}

Number power(const Number& base, const Number& exponent) {
  const mpq_class* ratio = exact(exponent);
  if (ratio != nullptr && *ratio == 0) return mpq_class(1);
  const bool negative = known_sign(base) < 0;
  if (negative && (ratio == nullptr || ratio->get_den() % 2 == 0)) {
    throw NoValue("this power of a negative number has no real value");
  }
  const auto rational =
      exact(base) != nullptr && ratio != nullptr ? rational_power(*exact(base), *ratio) : std::nullopt;
  const Number magnitude = rational ? Number(*rational) : Number(real(base).power(real(exponent)));
  return negative && ratio->get_num() % 2 != 0 ? negated(magnitude) : magnitude;
}

template <class Field>
Field combine(Kind kind, const Field& a, const Field& b) {
  if (kind == Kind::add) return a + b;
  if (kind == Kind::subtract) return a + -b;
  if (kind == Kind::multiply) return a * b;
  return a / b;
}

Number truth(bool holds) { return mpq_class(holds ? 1 : 0); }

bool is_true(const Number& number) {
  if (exact(number) == nullptr || (*exact(number) != 0 && *exact(number) != 1)) {
    throw NoValue("logic takes true and false, or 1 and 0; there are no bitwise operators");
  }
  return *exact(number) == 1;
}

bool connect(Kind kind, bool left, bool right) {
  if (kind == Kind::both) return left && right;
  if (kind == Kind::either) return left || right;
  if (kind == Kind::implies) return !left || right;
  return (left == right) == (kind == Kind::iff);
}

Number difference(const Number& left, const Number& right) {
  if (exact(left) != nullptr && exact(right) != nullptr) return mpq_class(*exact(left) - *exact(right));
  return real(left) + -real(right);
}

bool compare(Kind kind, const Number& left, const Number& right) {
  const Number gap = difference(left, right);
  const int order = known_sign(gap);
  if (order == 0 && exact(gap) == nullptr) {
    throw NoValue("the two sides agree as far as they are worked out, but are not rational, so they may differ");
  }
  if (order < 0) return kind == Kind::less || kind == Kind::at_most || kind == Kind::unequal;
  if (order > 0) return kind == Kind::greater || kind == Kind::at_least || kind == Kind::unequal;
  return kind != Kind::less && kind != Kind::greater && kind != Kind::unequal;
}

Number extreme(Kind kind, const Number& left, const Number& right) {
  const Number gap = difference(left, right);
  if (exact(gap) != nullptr || known_sign(gap) != 0) return (known_sign(gap) > 0) == (kind == Kind::max) ? left : right;
  const Real spread = real(gap).magnitude();
  return (real(left) + real(right) + (kind == Kind::max ? spread : -spread)) / Real(2);
}

mpq_class floor_of(const mpq_class& number) {
  mpz_class whole;
  mpz_fdiv_q(whole.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return whole;
}

Number rounded_down(const Number& number) {
  if (exact(number) != nullptr) return floor_of(*exact(number));
  mpq_class whole = floor_of(real(number).low());
  if (whole != floor_of(real(number).high())) throw NoValue("the value is too near a step to tell which way it rounds");
  return whole;
}

mpz_class whole_number(Kind kind, const Number& number) {
  if (exact(number) == nullptr || exact(number)->get_den() != 1) {
    throw NoValue(fmt::format("{} needs a whole number", quote(sign_of(kind))));
  }
  return exact(number)->get_num();
}

Number factorial_of(const mpz_class& number) {
  if (number < 0) throw NoValue("a negative number has no factorial");
  if (number > most_digits) fail_too_large();
  return within_limit(mpz_class(mpz_class::factorial(number)));
}

/// The logarithm of a fraction to base 2 or 10 is whole, or else irrational.
Number logarithm(Kind kind, const Number& number) {
  const Real value = real(number).map(kind == Kind::log2 ? mpfr_log2 : mpfr_log10);
  const mpq_class whole = floor_of(value.high());
  const bool is_whole = exact(number) != nullptr && whole >= value.low() &&
                        rational_power(kind == Kind::log2 ? 2 : 10, whole) == *exact(number);
  return is_whole ? Number(whole) : Number(value);
}

Real function_of(Kind kind, const Real& number) {
  static const std::map<Kind, Real::Function> monotone{
      {Kind::exp, mpfr_exp},   {Kind::ln, mpfr_log},    {Kind::asin, mpfr_asin}, {Kind::acos, mpfr_acos},
      {Kind::atan, mpfr_atan}, {Kind::sinh, mpfr_sinh}, {Kind::tanh, mpfr_tanh}};
  if (kind == Kind::sin) return number.wave(mpfr_sin);
  if (kind == Kind::cos) return number.wave(mpfr_cos);
  if (kind == Kind::cosh) return number.magnitude().map(mpfr_cosh);
  if (kind != Kind::tan) return number.map(monotone.at(kind));
  if (number.wave(mpfr_cos).sign() == 0) throw NoValue("tan has no value here, or is too near such a place to tell");
  return number.map(mpfr_tan);
}

/// Each of these is rational at one rational place only, where its interval is a point.
Number transcendental(Kind kind, const Number& number) {
  const Real value = function_of(kind, real(number));
  return value.low() == value.high() ? Number(value.low()) : Number(value);
}

}  // namespace

Number literal(std::string text) {
  std::erase(text, '_');
  if (text.size() > 2 && text[0] == '0' && is_one_of(text[1], "xXbBoO")) {
    const int base = is_one_of(text[1], "bB") ? 2 : 8;
    return within_limit(mpz_class(text.substr(2), is_one_of(text[1], "xX") ? 16 : base));
  }
  const std::size_t mark = text.find_first_of("eE");
  std::string digits = text.substr(0, mark);
  const auto given = mark == std::string::npos ? 0 : parse_integer(text.substr(mark + 1));
  if (!given || *given > 2 * most_digits || *given < -2 * most_digits || digits.size() > 2 * most_digits) {
    fail_too_large();
  }
  long exponent = *given;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  const mpq_class whole(mpz_class(digits, 10));
  const mpz_class scale = raised(10, static_cast<unsigned long>(std::abs(exponent)));
  return within_limit(exponent < 0 ? mpq_class(whole / scale) : mpq_class(whole * scale));
}

Number calculate(Kind kind, const Number& operand) {
  const bool is_negative = known_sign(operand) < 0;
  switch (kind) {
    case Kind::negate:
      return negated(operand);
    case Kind::negation:
      return truth(!is_true(operand));
    case Kind::factorial:
      return factorial_of(whole_number(kind, operand));
    case Kind::sqrt:
      if (is_negative) throw NoValue("the square root of a negative number has no real value");
      return power(operand, mpq_class(1, 2));
    case Kind::cbrt:
      return power(operand, mpq_class(1, 3));
    case Kind::abs:
      return extreme(Kind::max, operand, negated(operand));
    case Kind::floor:
      return rounded_down(operand);
    case Kind::ceil:
      return negated(rounded_down(negated(operand)));
    case Kind::round:
      if (is_negative) return negated(calculate(kind, negated(operand)));
      return rounded_down(calculate(Kind::add, operand, mpq_class(1, 2)));
    case Kind::ln:
    case Kind::log:
    case Kind::log2:
    case Kind::log10:
      if (known_sign(operand) <= 0) throw NoValue("a logarithm needs a number above zero");
      return kind == Kind::ln ? transcendental(kind, operand) : logarithm(kind, operand);
    default:
      return transcendental(kind, operand);
  }
}

Number calculate(Kind kind, const Number& left, const Number& right) {
  if (is_logic(kind)) return truth(connect(kind, is_true(left), is_true(right)));
  if (is_comparison(kind)) return truth(compare(kind, left, right));
  switch (kind) {
    case Kind::power:
      return power(left, right);
    case Kind::quotient:
      return rounded_down(calculate(Kind::divide, left, right));
    case Kind::remainder:
      return calculate(Kind::subtract, left, calculate(Kind::multiply, right, calculate(Kind::quotient, left, right)));
    case Kind::min:
    case Kind::max:
      return extreme(kind, left, right);
    case Kind::gcd:
      return mpq_class(gcd(whole_number(kind, left), whole_number(kind, right)));
    case Kind::lcm:
      return within_limit(mpz_class(lcm(whole_number(kind, left), whole_number(kind, right))));
    default:
      if (kind == Kind::divide && exact(right) != nullptr && *exact(right) == 0) throw NoValue("division by zero");
      if (exact(left) == nullptr || exact(right) == nullptr) return combine(kind, real(left), real(right));
      return within_limit(combine(kind, *exact(left), *exact(right)));
  }
}

}  // namespace ramify::expr

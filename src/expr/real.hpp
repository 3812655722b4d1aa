// Numbers that are not rational: a decimal, with a bound on how far off it is, so that no wrong digit is printed.
#pragma once

#include <gmpxx.h>

#include <stdexcept>
#include <string>

namespace ramify::expr {

/// Also the most that a decimal's power of ten may be.
inline constexpr long most_digits = 100000;

/// An operation has no value that can be given. The evaluator adds its place.
class NoValue : public std::domain_error {
 public:
  using std::domain_error::domain_error;
};

[[noreturn]] void fail_too_large();

/// The true number lies within `error` of `value`. Operations throw `NoValue`.
class Real {
 public:
  explicit Real(const mpq_class& exact);

  Real operator-() const { return {-value_, error_}; }
  friend Real operator+(const Real& a, const Real& b);
  friend Real operator*(const Real& a, const Real& b);
  friend Real operator/(const Real& a, const Real& b);
  /// The power of this number's magnitude.
  Real power(const Real& exponent) const;

  /// 0 if it cannot be told from zero.
  int sign() const { return abs(value_) > 2 * error_ ? sgn(value_) : 0; }
  /// Rounded to 15 significant digits.
  std::string decimal() const;

 private:
  Real(const mpf_class& value, const mpf_class& error);

  mpf_class value_;
  mpf_class error_;
};

}  // namespace ramify::expr

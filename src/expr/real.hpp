// Numbers that are not rational: an interval that holds the true number, so that no wrong digit is printed.
#pragma once

#include <gmpxx.h>
#include <mpfr.h>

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

/// Operations throw `NoValue`.
class Real {
 public:
  using Function = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

  explicit Real(const mpq_class& exact);
  Real(const Real& other);
  Real& operator=(Real other);
  ~Real();

  static Real pi();

  Real operator-() const { return map(mpfr_neg); }
  Real operator+(const Real& other) const { return with(mpfr_add, other); }
  Real operator*(const Real& other) const { return with(mpfr_mul, other); }
  Real operator/(const Real& other) const;
  /// The power of this number's magnitude.
  Real power(const Real& exponent) const;
  Real magnitude() const;
  /// By a function that only rises or only falls over the interval.
  Real map(Function function) const;
  /// By the sine or the cosine.
  Real wave(Function function) const;

  /// 0 if it cannot be told from zero.
  int sign() const;
  /// The interval's ends.
  mpq_class low() const;
  mpq_class high() const;
  /// Rounded to 15 significant digits.
  std::string decimal() const;

 private:
  /// An empty interval.
  Real();
  Real with(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Real& other) const;
  /// Widens the interval to hold what `compute(result, rounding)` gives.
  template <class Compute>
  void include(const Compute& compute);
  void require_in_range() const;

  mpfr_t low_{};
  mpfr_t high_{};
};

}  // namespace ramify::expr

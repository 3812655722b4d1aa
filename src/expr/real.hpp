// Numbers that are not rational: an interval that holds the true number, so that no wrong digit is printed.
#pragma once

#include <gmpxx.h>
#include <mpfi.h>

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
  using Function = int (*)(mpfi_ptr, mpfi_srcptr);

  explicit Real(const mpq_class& exact);
  Real(const Real& other);
  Real& operator=(Real other);
  ~Real();

  static Real pi();

  Real operator-() const { return map(mpfi_neg); }
  Real operator+(const Real& other) const { return with(mpfi_add, other); }
  Real operator*(const Real& other) const { return with(mpfi_mul, other); }
  Real operator/(const Real& other) const;
  /// The power of this number's magnitude.
  Real power(const Real& exponent) const;
  Real map(Function function) const;

  /// 0 if it cannot be told from zero.
  int sign() const;
  /// The interval's ends.
  mpq_class low() const;
  mpq_class high() const;
  /// Rounded to 15 significant digits.
  std::string decimal() const;

 private:
  Real();
  Real with(int (*operation)(mpfi_ptr, mpfi_srcptr, mpfi_srcptr), const Real& other) const;
  void require_in_range() const;

  mpfi_t interval_{};
};

}  // namespace ramify::expr
